"""A clinician's word on the faults, which leaves the reading as it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cdt_core.clock.codes import CriterionCode, FaultCode
from cdt_core.clock.statements import Value, numerals_in
from cdt_core.clock.time import ClockTime

# Whether these are faults depends on the time that was asked for.
AGAINST_THE_TIME = (FaultCode.WRONG_HOUR_HAND, FaultCode.WRONG_MINUTE_HAND, CriterionCode.HANDS)


@dataclass(frozen=True)
class Judgement:
    """A fault that the clinician adds, with the `best_score` that it leaves possible, or else strikes out.

    If `values` names numerals, it is about those alone. `words` are the clinician's own, or those that were struck out.
    One with a `time` holds only while that is the time asked for.
    """

    code: str
    best_score: int | None = None
    values: Mapping[str, Value] = field(default_factory=dict, hash=False)
    words: str = ""
    time: ClockTime | None = None

    @property
    def adds(self) -> bool:
        return self.best_score is not None

    @property
    def numerals(self) -> tuple[int | None, ...]:
        return numerals_in(self.values)

    def holds_at(self, time: ClockTime) -> bool:
        return self.time in (None, time)
