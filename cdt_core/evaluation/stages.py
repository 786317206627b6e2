"""Agreement of the machine's, the corrected and the signed scores, each by itself."""

from dataclasses import dataclass

from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.evaluation.intervals import Share
from cdt_core.evaluation.labelled import Counted


@dataclass(frozen=True)
class StageAgreement:
    """Of the `clocks` that have a score at one stage. Fail is the positive class."""

    clocks: int
    exact_score: Share
    accuracy: Share
    sensitivity: Share
    specificity: Share


def agreement_by_stage(clocks: list[Counted]) -> dict[str, StageAgreement]:
    """Signed clocks are seldom a fair sample, so the machine is also measured on just those."""
    stages = [(known, one.stages) for known, one in clocks]
    signed = [(known, one) for known, one in stages if one.signed is not None]
    return {
        "machine": _agreement([(known, one.machine["score"]) for known, one in stages]),
        "corrected": _agreement([(known, one.corrected) for known, one in stages]),
        "signed": _agreement([(known, one.signed) for known, one in signed]),
        "machine_on_signed": _agreement([(known, one.machine["score"]) for known, one in signed]),
    }


def _agreement(known_and_given: list[tuple[int, int | None]]) -> StageAgreement:
    passes = SHULMAN_1993.passes
    pairs = [(known, given) for known, given in known_and_given if given is not None]
    return StageAgreement(
        clocks=len(pairs),
        exact_score=Share.of([known == given for known, given in pairs]),
        accuracy=Share.of([passes(known) == passes(given) for known, given in pairs]),
        sensitivity=Share.of([not passes(given) for known, given in pairs if not passes(known)]),
        specificity=Share.of([passes(given) for known, given in pairs if passes(known)]),
    )
