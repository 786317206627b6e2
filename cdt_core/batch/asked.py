"""The settings that someone asked for, as against the defaults. A stored result may not meet them."""

from dataclasses import dataclass

from cdt_core.case.case import Settings
from cdt_core.case.json_lines import Line
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.limits import Limits
from cdt_core.wording.verdict import limits_in_a_row


@dataclass(frozen=True)
class Asked:
    """Each is None if nobody gave it."""

    time: ClockTime | None = None
    scheme: str | None = None
    reader: str | None = None
    limits: Limits | None = None

    @property
    def settings(self) -> Settings:
        """With the defaults for what was not given."""
        return Settings(**{name: value for name, value in vars(self).items() if value is not None})

    def unmet_by(self, line: Line) -> str:
        """A sentence if the result has other settings, as only that of a case file can. Else empty."""
        if line["status"] == "unreadable":
            return ""
        given = {"time": self.time, "scheme": self.scheme, "reader": self.reader}
        differences = [
            f"the {name} {line[name]} (not {value})"
            for name, value in given.items()
            if value is not None and str(value) != line[name]
        ]
        if self.limits is not None and self.limits.changes() != line["own_limits"]:
            stored = limits_in_a_row(line["own_limits"]) or "at their defaults"
            differences.append(f"the limits {stored} (not those given)")
        if not differences:
            return ""
        return (
            f"The case file's stored result stands, with {' and '.join(differences)}. "
            "To change that, open it in the dashboard."
        )
