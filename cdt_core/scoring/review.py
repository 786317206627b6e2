"""Deciding whether a person should look: only if pass or fail is in doubt."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import target_of
from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.best_case import best_cases
from cdt_core.scoring.completeness import UNREAD_INK, other_readings
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.ruling import Level, SchemeResult
from cdt_core.scoring.shulman import resemblance

MAX_OTHER_READINGS_SHOWN = 3

Scorer = Callable[[Reading], SchemeResult]


def review_reasons(
    reading: Reading, measures: Measures, result: SchemeResult, score: Scorer, limits: Limits
) -> tuple[Doubt, ...]:
    """The doubts that could change pass or fail. `score` gives the result of any other reading."""
    if reading.no_attempt:
        return ()
    reasons = [doubt for doubt in reading.doubts if not doubt.changes]
    if not _may_pass(result) and not any(_may_pass(score(best)) for best in best_cases(reading, measures, limits)):
        # With no face to go by, unclear marks cannot be placed, and so no best case can be made of them.
        is_adrift = {DoubtCode.NO_FACE, DoubtCode.UNCLEAR_NUMERALS} <= {doubt.code for doubt in reasons}
        reasons = [doubt for doubt in reasons if doubt.code not in UNREAD_INK or is_adrift]
    if Level.NOT_A_CLOCK in (result.score, resemblance(measures, limits).level):
        reasons.append(Doubt(DoubtCode.LITTLE_LIKE_A_CLOCK))
    reasons += result.close_calls
    reasons += islice(_decisive_other_readings(reading, result, score, limits), MAX_OTHER_READINGS_SHOWN)
    if not reasons:
        reasons += _decisive_pair(reading, result, score, limits)
    return tuple(dict.fromkeys(reasons))


def _may_pass(result: SchemeResult) -> bool:
    return SHULMAN_1993.passes(result.score) or bool(result.close_calls)


def _decisive_other_readings(reading: Reading, result: SchemeResult, score: Scorer, limits: Limits) -> Iterator[Doubt]:
    """Likeliest first: those that would change pass or fail, or make it a close call."""
    for doubt in other_readings(reading, limits):
        other = score(reading.corrected(doubt.changes))
        if _unsettles(other, result):
            yield doubt if other.score == result.score else replace(doubt, score_otherwise=other.score)


def _decisive_pair(reading: Reading, result: SchemeResult, score: Scorer, limits: Limits) -> tuple[Doubt, ...]:
    """Two doubts about different marks that are plausible together, and decisive only together."""
    for one, other in combinations(other_readings(reading, limits), 2):
        independent = set(map(target_of, one.changes)).isdisjoint(map(target_of, other.changes))
        plausible = independent and one.probability * other.probability >= limits.plausible
        if plausible and _unsettles(score(reading.corrected(one.changes + other.changes)), result):
            return one, other
    return ()


def _unsettles(other: SchemeResult, result: SchemeResult) -> bool:
    changes_verdict = SHULMAN_1993.passes(other.score) != SHULMAN_1993.passes(result.score)
    return changes_verdict or bool(other.close_calls and not result.close_calls)
