"""What a network that scores the picture directly makes of a clock. It never changes the rules' score."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import CriterionCode, DoubtCode
from cdt_core.clock.statements import Doubt
from cdt_core.clock.time import ClockTime

# Our own: the second opinion, and its twin that cheats. Only the first can flag a clock or reach its record.
NETWORK = "network"
SHORTCUT = "shortcut"
# From this probability of the other verdict, the second opinion sends a clock to a person.
CONFIDENT = 0.9


@dataclass(frozen=True)
class Opinion:
    """`score` is None for a network that tells only pass from fail. With an `error`, so is the probability.

    A user's network may keep its name and change its `weights`, so their hash goes with its opinion.
    """

    score: int | None
    pass_probability: float | None
    error: str = ""
    weights: str = ""

    @property
    def passed(self) -> bool | None:
        return None if self.pass_probability is None else self.pass_probability >= 0.5

    def is_sure_of(self, passed: bool) -> bool:
        if self.pass_probability is None:
            return False
        return (self.pass_probability if passed else 1 - self.pass_probability) >= CONFIDENT


# By the network's name.
Opinions = Mapping[str, Opinion]
# A network that has seen one clock, and gives its opinion for whichever time was asked for.
Consultation = Callable[[ClockTime], Opinion]


def with_second_opinion(assessment: Assessment, opinions: Opinions) -> Assessment:
    """With one more reason for review, if our network is sure of the other verdict. It has learnt only our rubric."""
    opinion = opinions.get(NETWORK)
    if assessment.scheme != "shulman" or not (opinion and opinion.is_sure_of(not assessment.passed)):
        return assessment
    # A recording shows laps that fall on one line, which no picture does.
    if any(one.code == CriterionCode.ONE_CIRCLE and one.outcome == "failed" for one in assessment.criteria):
        return assessment
    reason = Doubt(DoubtCode.NETWORK_DISAGREES, {"rules_pass": assessment.passed})
    return replace(assessment, review_reasons=(*assessment.review_reasons, reason))
