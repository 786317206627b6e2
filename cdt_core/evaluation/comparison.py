"""The rules and the networks side by side, each against the raters and against each other, on the same clocks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from scipy import stats

from cdt_core.case.json_lines import Line
from cdt_core.clock.opinion import Opinion
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.evaluation.intervals import RESAMPLES, Estimate, Share, bootstrapped, quadratic_kappa
from cdt_core.evaluation.labelled import Files, comparable, with_a_result
from cdt_core.wording.phrases import counted

RULES = "rules"
RATERS = "raters"
_Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class AgainstTheRaters:
    """Fail is the positive class. `kappa` is on pass or fail, and `weighted_kappa` on the score.

    `roc` has the share of good clocks that fail, and of impaired ones, at each threshold. A figure is None where it is
    undefined.
    """

    kappa: Estimate | None
    weighted_kappa: Estimate | None
    sensitivity: Share
    specificity: Share
    auc: Estimate | None
    roc: list[tuple[float, float]]


@dataclass(frozen=True)
class Difference:
    """The first judge's figure minus the second's, with the two-sided p of a paired test."""

    first: str
    second: str
    measure: str
    difference: Estimate
    p: float


@dataclass(frozen=True)
class Disagreement:
    """A clock that some pass and some fail. By judge, whether it passed, and its score on the 1993 scale if any."""

    source: str
    page: int
    clock: int
    passed: dict[str, bool]
    scores: dict[str, int | None]
    row: int | None = None


@dataclass(frozen=True)
class Comparison:
    """`clocks` counts those with a known score and an answer from every judge. All the figures are on those."""

    clocks: int
    judges: dict[str, AgainstTheRaters]
    differences: list[Difference]
    disagreements: list[Disagreement]
    warnings: list[str]


@dataclass(frozen=True, eq=False)
class _Answers:
    """One judge's, a clock each. `risks` only rank the clocks, and `scores` is None if it gives none."""

    fails: np.ndarray
    risks: np.ndarray
    scores: np.ndarray | None


def compare(files: Files, scale: Scale = SHULMAN_1993) -> Comparison:
    """Of the machine's own results. With no known scores, it has the disagreements alone."""
    rated = with_a_result(comparable(files, scale)[0])
    lines = [one.stages.machine for file in files for one in file if one.stages.machine["score"] is not None]
    names, warnings = _networks_in(lines)
    whole = [(known, line) for known, _, line in rated if _has_all(line, names)]
    for name in names:
        if lacking := [line["source"] for _, _, line in rated if name not in _answered(line)]:
            clocks = f"{counted(len(lacking), 'clock')}, such as {lacking[0]}"
            warnings.append(f"{name} has no answer for {clocks}. Those are left out of everyone's figures.")
    known_by_line = {id(line): known for known, _, line in rated}
    disagreements = [found for line in lines if (found := _disagreement(line, known_by_line.get(id(line))))]
    if not whole:
        return Comparison(0, {}, [], disagreements, warnings)

    raters = _by_score([known for known, _ in whole])
    answers = {RULES: _by_score([line["score"] for _, line in whole])}
    answers |= {name: _by_opinion([Opinion(**line["opinions"][name]) for _, line in whole]) for name in names}
    judges = {name: _against(raters, given) for name, given in answers.items()}
    differences = [one for pair in combinations(answers, 2) for one in _differences(raters, answers, *pair)]
    return Comparison(len(whole), judges, differences, disagreements, warnings)


def _answered(line: Line) -> list[str]:
    return [name for name, opinion in line["opinions"].items() if opinion["pass_probability"] is not None]


def _has_all(line: Line, names: list[str]) -> bool:
    return set(names) <= set(_answered(line))


def _networks_in(lines: list[Line]) -> tuple[list[str], list[str]]:
    """Those that answered for most of the clocks. Any other would leave too few to compare the rest on."""
    counts = Counter({name: 0 for line in lines for name in line["opinions"]})
    counts.update(name for line in lines for name in _answered(line))
    names = [name for name, count in counts.items() if 2 * count >= len(lines)]
    seldom = (name for name in counts if name not in names)
    return names, [
        f"{name} answered for only {counts[name]} of {len(lines)} clocks, and is left out." for name in seldom
    ]


def _disagreement(line: Line, known: int | None) -> Disagreement | None:
    scores = ({} if known is None else {RATERS: known}) | {RULES: line["score"]}
    opinions = {name: Opinion(**line["opinions"][name]) for name in _answered(line)}
    passed = {name: SHULMAN_1993.passes(score) for name, score in scores.items()}
    passed |= {name: bool(opinion.passed) for name, opinion in opinions.items()}
    if len(set(passed.values())) == 1:
        return None
    scores |= {name: opinion.score for name, opinion in opinions.items()}
    return Disagreement(line["source"], line["page"], line["clock"], passed, scores, line.get("row"))


def _by_score(given: Sequence[int]) -> _Answers:
    scores = np.array(given)
    return _Answers(scores > SHULMAN_1993.worst_passing, stats.rankdata(scores), scores)


def _by_opinion(opinions: Sequence[Opinion]) -> _Answers:
    scores = [opinion.score for opinion in opinions]
    risks = stats.rankdata([-(opinion.pass_probability or 0) for opinion in opinions])
    return _Answers(np.array([not one.passed for one in opinions]), risks, None if None in scores else np.array(scores))


def _against(raters: _Answers, given: _Answers) -> AgainstTheRaters:
    impaired = raters.fails
    estimates = {name: bootstrapped(*measured) for name, measured in _measures(raters, given).items()}
    return AgainstTheRaters(
        kappa=estimates.get("kappa"),
        weighted_kappa=estimates.get("weighted_kappa"),
        sensitivity=Share.of(given.fails[impaired]),
        specificity=Share.of(~given.fails[~impaired]),
        auc=estimates.get("auc"),
        roc=_roc(impaired, given.risks) if "auc" in estimates else [],
    )


def _measures(raters: _Answers, given: _Answers) -> dict[str, tuple[_Measure, np.ndarray, np.ndarray]]:
    """By name, each that is defined: its function, and the raters' and the judge's values for it."""
    measures: dict[str, tuple[_Measure, np.ndarray, np.ndarray]] = {}
    if raters.fails.any() and not raters.fails.all():
        measures["kappa"] = quadratic_kappa, raters.fails, given.fails
        measures["auc"] = _auc, raters.fails, given.risks
    if raters.scores is not None and given.scores is not None and np.ptp(raters.scores):
        measures["weighted_kappa"] = quadratic_kappa, raters.scores, given.scores
    if raters.fails.any():
        measures["sensitivity"] = _share_right, raters.fails[raters.fails], given.fails[raters.fails]
    if not raters.fails.all():
        measures["specificity"] = _share_right, raters.fails[~raters.fails], given.fails[~raters.fails]
    return measures


def _share_right(known: np.ndarray, given: np.ndarray) -> np.ndarray:
    return np.mean(known == given, axis=-1)


def _auc(impaired: np.ndarray, risks: np.ndarray) -> np.ndarray:
    """By Mann and Whitney's U, along the last axis."""
    count = impaired.sum(axis=-1)
    rank_sum = (stats.rankdata(risks, axis=-1) * impaired).sum(axis=-1)
    return (rank_sum - count * (count + 1) / 2) / (count * (impaired.shape[-1] - count))


def _roc(impaired: np.ndarray, risks: np.ndarray) -> list[tuple[float, float]]:
    failing = [risks >= threshold for threshold in np.unique(risks)[::-1]]
    return [(0.0, 0.0), *((float(one[~impaired].mean()), float(one[impaired].mean())) for one in failing)]


def _differences(raters: _Answers, answers: dict[str, _Answers], first: str, second: str) -> list[Difference]:
    of_the_second, differences = _measures(raters, answers[second]), []
    for name, (measure, known, one) in _measures(raters, answers[first]).items():
        if name not in of_the_second:
            continue
        other, gap = of_the_second[name][2], partial(_gap, measure)
        p = _mcnemar_p(one, other) if measure is _share_right else _permutation_p(gap, known, one, other)
        differences.append(Difference(first, second, name, bootstrapped(gap, known, one, other), p))
    return differences


def _gap(measure: _Measure, known: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return measure(known, one) - measure(known, other)


def _mcnemar_p(one: np.ndarray, other: np.ndarray) -> float:
    """Exact: are the clocks on which just one of the two says fail split evenly between them?"""
    discordant = int(np.sum(one != other))
    return float(stats.binomtest(int(np.sum(one & ~other)), discordant).pvalue) if discordant else 1.0


def _permutation_p(gap: Callable[..., np.ndarray], known: np.ndarray, one: np.ndarray, other: np.ndarray) -> float:
    """How often swapping the two judges' answers, clock by clock and by lot, gives a gap as wide."""
    swapped = np.random.default_rng(0).random((RESAMPLES, len(known))) < 0.5
    by_lot = gap(known, np.where(swapped, other, one), np.where(swapped, one, other))
    as_wide = np.abs(by_lot) >= abs(gap(known, one, other)) - 1e-12
    return float((as_wide.sum() + 1) / (RESAMPLES + 1))
