"""A clinic's choices for its records. They are no part of a result, so changing them takes no signature back."""

import re
from dataclasses import dataclass

from cdt_core.case.case import Case
from cdt_core.clock.other_scales import HEADLINE_TIMES, SHULMAN, USUAL_TIMES, ScaleTotal, totals
from cdt_core.errors import InputError
from cdt_core.wording.other_scales import SCALE_NAMES, why_left_out

_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:\S+")


@dataclass(frozen=True)
class RecordOptions:
    """`scales` are the other scales that go on a record. `identifier_system` is the FHIR URI of patient references.

    The `headline` scale leads a record. Shulman's score is on it whichever that is, and gives pass or fail.
    """

    scales: tuple[str, ...] = ("mini_cog", "moca")
    identifier_system: str = ""
    headline: str = SHULMAN

    def __post_init__(self) -> None:
        for scale in self.scales:
            if scale not in USUAL_TIMES:
                raise InputError(f'There is no scale "{scale}". Choose from {", ".join(USUAL_TIMES)}.')
        if self.headline not in HEADLINE_TIMES:
            raise InputError(f'There is no scale "{self.headline}". Choose from {", ".join(HEADLINE_TIMES)}.')

    def chosen_scales(self, case: Case) -> list[ScaleTotal]:
        """With the headline scale. None if they cannot follow the clinician: see `why_no_scales`."""
        if why_left_out(case.stated.other_scales):
            return []
        return [total for total in totals(case.stated.other_scales) if total.code in (*self.scales, self.headline)]

    def why_no_scales(self, case: Case) -> str:
        """Empty unless scales were chosen and are left out."""
        return why_left_out(case.stated.other_scales) if self.scales or self.headline != SHULMAN else ""

    def headline_total(self, case: Case) -> ScaleTotal | None:
        """None if Shulman's score leads, as it does when the headline scale cannot be given."""
        scored = (total for total in self.chosen_scales(case) if total.points is not None)
        return next((total for total in scored if total.code == self.headline), None)

    def why_no_headline(self, case: Case) -> str:
        """Empty unless Shulman's score leads in place of the scale that was chosen."""
        if self.headline == SHULMAN or self.headline_total(case):
            return ""
        return self.why_no_scales(case) or f"{SCALE_NAMES[self.headline]} cannot be scored on a printed circle."

    def checked_identifier_system(self) -> str:
        """It is checked when it is used, since on the page it arrives a letter at a time."""
        if self.identifier_system and not _URI.fullmatch(self.identifier_system):
            raise InputError(
                f'The identifier system "{self.identifier_system}" is not a URI. It starts with urn: or https:.'
            )
        return self.identifier_system
