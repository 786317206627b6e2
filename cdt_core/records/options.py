"""A clinic's choices for its records. They are no part of a result, so changing them takes no signature back."""

import re
from dataclasses import dataclass

from cdt_core.case.case import Case
from cdt_core.clock.other_scales import USUAL_TIMES, ScaleTotal, totals
from cdt_core.errors import InputError

_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:\S+")


@dataclass(frozen=True)
class RecordOptions:
    """`scales` are the other scales that go on a record. `identifier_system` is the FHIR URI of patient references."""

    scales: tuple[str, ...] = ("mini_cog", "moca")
    identifier_system: str = ""

    def __post_init__(self) -> None:
        for scale in self.scales:
            if scale not in USUAL_TIMES:
                raise InputError(f'There is no scale "{scale}". Choose from {", ".join(USUAL_TIMES)}.')

    def chosen_scales(self, case: Case) -> list[ScaleTotal]:
        return [total for total in totals(case.assessment.other_scales) if total.code in self.scales]

    def checked_identifier_system(self) -> str:
        """It is checked when it is used, since on the page it arrives a letter at a time."""
        if self.identifier_system and not _URI.fullmatch(self.identifier_system):
            raise InputError(
                f'The identifier system "{self.identifier_system}" is not a URI. It starts with urn: or https:.'
            )
        return self.identifier_system
