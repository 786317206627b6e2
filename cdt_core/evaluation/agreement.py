"""Agreement with known scores: the measures of Suermann et al. (section 6), and a clinic's own."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn import metrics

from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.errors import InputError
from cdt_core.evaluation.confusion import ReviewStep, confusions, errors_by_review
from cdt_core.evaluation.intervals import Estimate, Share, bootstrapped, quadratic_kappa
from cdt_core.evaluation.labelled import Files, Labelled, comparable, with_a_result
from cdt_core.evaluation.stages import StageAgreement, agreement_by_stage

# Below this kappa, the user's scale may run the other way.
_REVERSED_KAPPA = -0.1
_MAX_NOTES_IN_A_REFUSAL = 5


@dataclass(frozen=True)
class DigitAccuracy:
    before_correction: Share
    after_correction: Share


@dataclass(frozen=True)
class Agreement:
    """Fail is the positive class. Matrices have a row for each known score and a column for each given one.

    All measures count flagged clocks at the score given, and leave unreadable ones out. All but `by_stage` are of the
    machine's own scores, before any correction or signature.
    """

    clocks: int
    unreadable: Share
    flagged: Share
    unflagged_false_passes: Share
    unflagged_false_fails: Share
    sensitivity: Share
    specificity: Share
    accuracy: Share
    precision: Share
    f1: float | None
    exact_score: Share
    score_within_one: Share
    weighted_kappa: Estimate | None
    mae_by_score: dict[int, float]
    macro_mae: float
    confusion: list[list[int]]
    confusion_off_by_one: list[list[int]]
    screening_confusion: list[list[int]]
    digits_by_score: dict[int, DigitAccuracy]
    warnings: list[str]
    errors_by_review: list[ReviewStep]
    by_stage: dict[str, StageAgreement]


def measure_agreement(files: Files, scale: Scale = SHULMAN_1993) -> Agreement:
    single, notes = comparable(files, scale)
    read = with_a_result(single)
    if not read:
        cause = (
            "No clock has both a known score of its own and a result from the machine, so there is nothing to compare."
        )
        raise InputError(" ".join([cause, *notes[:_MAX_NOTES_IN_A_REFUSAL]]))
    known, given = np.array([score for score, _, _ in read]), np.array([line["score"] for _, _, line in read])
    flagged = np.array([line["status"] == "needs_review" for _, _, line in read])
    impaired, failed = known > SHULMAN_1993.worst_passing, given > SHULMAN_1993.worst_passing
    near = np.abs(known - given) <= 1
    mae = {
        int(score): float(metrics.mean_absolute_error(known[known == score], given[known == score]))
        for score in np.unique(known)
    }
    screening, exact, off_by_one = confusions(read, scale)
    kappa = bootstrapped(quadratic_kappa, known, given) if np.ptp(known) else None
    if kappa and kappa.value < _REVERSED_KAPPA:
        notes.append("The scores disagree more than chance would. Your scale may run the other way.")
    return Agreement(
        clocks=len(single),
        unreadable=Share.count(len(single) - len(read), len(single)),
        flagged=Share.count(int(flagged.sum()), len(single)),
        unflagged_false_passes=Share.of((~failed & ~flagged)[impaired]),
        unflagged_false_fails=Share.of((failed & ~flagged)[~impaired]),
        sensitivity=Share.of(failed[impaired]),
        specificity=Share.of(~failed[~impaired]),
        accuracy=Share.of(failed == impaired),
        precision=Share.of(impaired[failed]),
        f1=float(metrics.f1_score(impaired, failed)) if (impaired | failed).any() else None,
        exact_score=Share.of(known == given),
        score_within_one=Share.of(near),
        weighted_kappa=kappa,
        mae_by_score=mae,
        macro_mae=float(np.mean(list(mae.values()))),
        confusion=exact.counts,
        confusion_off_by_one=off_by_one.counts,
        screening_confusion=screening.counts,
        digits_by_score=_digits(read),
        warnings=notes,
        errors_by_review=errors_by_review(read),
        by_stage=agreement_by_stage(single),
    )


def _digits(read: list[Labelled]) -> dict[int, DigitAccuracy]:
    """The share of labelled numerals that are among those read. The labels carry no positions."""

    def found(score: int, field: str) -> Share:
        pairs = [
            (Counter(e.numerals), Counter(n[field] for n in line["numerals"]))
            for s, e, line in read
            if s == score and e.numerals
        ]
        return Share.count(sum((due & got).total() for due, got in pairs), sum(due.total() for due, _ in pairs))

    scores = sorted({score for score, entry, _ in read if entry.numerals})
    return {score: DigitAccuracy(found(score, "value_by_shape"), found(score, "value")) for score in scores}
