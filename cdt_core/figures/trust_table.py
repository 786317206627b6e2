"""The verdict on each saliency method, in words."""

from collections.abc import Sequence

from cdt_core.explain.catalogue import RANDOM, SCORE_METHODS, title_of
from cdt_core.explain.curves import Hits, wilson_interval
from cdt_core.explain.verdicts import MAX_REMAINING, MIN_HIT_SHARE, MIN_SELF_AGREEMENT, Answer, Judgement, MethodVerdict
from cdt_core.wording.phrases import listed

QUESTIONS = (
    "Changes when the network is scrambled, as it should",
    "Finds the ink that matters better than chance",
    "Is the same when run again",
    "Points at the fault",
)
RULES = (
    "How much of the map is left once every weight is random. 0% is what a random map would share with it, and 100% "
    f"is no change. Yes if under {MAX_REMAINING:.0%}.",
    "The area under the probability as ink is erased in the map's order, minus that for a random order. Yes "
    "if under 0.",
    f"The map's rank correlation with itself under another noise seed, on the worse measure. Yes from "
    f"{MIN_SELF_AGREEMENT}.",
    f"On clocks with one known fault, how often the map's peak lies on it. Yes if over {MIN_HIT_SHARE:.0%}.",
)
INTERVAL_RULE = "Yes or No needs the whole 95% interval on that side of the limit, so one drawing can settle nothing."
FAULT_TITLES = {
    "wrong_hand": "Wrong hand",
    "missing_hand": "Missing hand",
    "missing_numeral": "Missing numeral",
    "repeated_numeral": "Repeated numeral",
    "swapped_numerals": "Swapped numerals",
    "examiners_mark": "The examiner's mark",
}
ANSWER_WORDS = {Answer.YES: "Yes", Answer.NO: "No", Answer.UNSURE: "Unsure"}


def figures_of(verdict: MethodVerdict) -> list[str]:
    """One for each of the questions."""
    figures = list(map(figure_of, verdict.judgements))
    if verdict.depends_on_weights:
        figures[0] = _share_left(verdict.depends_on_weights)
    if not SCORE_METHODS[verdict.method].smoothed:
        figures[2] = "it uses no noise"
    if (pointing := verdict.points_at_the_fault) and pointing.interval:
        figures[3] = _percent(pointing.value, pointing.interval)
    return figures


def in_words(verdict: MethodVerdict) -> list[str]:
    """A table's row: the method, and each answer with its figure."""
    answers = [f"{ANSWER_WORDS[one.answer]}: " if one else "" for one in verdict.judgements]
    return [title_of(verdict.method), *map("".join, zip(answers, figures_of(verdict), strict=True))]


def _share_left(judgement: Judgement) -> str:
    if judgement.interval is None:
        return f"{_rounded(100 * judgement.value, 0)}% is left, with no interval"
    # An end of the interval must not be rounded on to the limit that decides the answer.
    digits = int(any(round(end, 2) == judgement.limit for end in judgement.interval))
    figures = judgement.value, *judgement.interval
    return "{}% is left ({} to {})".format(*(_rounded(100 * figure, digits) for figure in figures))


def figure_of(judgement: Judgement | None) -> str:
    if judgement is None:
        return "not measured"
    if judgement.interval is None:
        return f"{_rounded(judgement.value, 2)}, with no interval"
    figures = judgement.value, *judgement.interval
    # An end of the interval must not be rounded on to the limit that decides the answer.
    digits = next((n for n in (2, 3) if all(round(one, n) != judgement.limit for one in figures[1:])), 4)
    return "{} ({} to {})".format(*(_rounded(figure, digits) for figure in figures))


def by_kind_of_fault(hits: Sequence[Hits]) -> tuple[list[str], list[list[str]]]:
    """A table's header, and a row for each method and for random ink."""
    kinds = hits[0].by_fault
    header = ["Method", f"All ({hits[0].clocks})"]
    header += [f"{FAULT_TITLES.get(kind, kind)} ({clocks})" for kind, (_, clocks) in kinds.items()]
    rows = []
    for one in hits:
        counts = (one.hits, one.clocks), *one.by_fault.values()
        shares = [_percent(held / clocks, wilson_interval(held, clocks)) for held, clocks in counts]
        rows.append(["Random ink" if one.method == RANDOM else title_of(one.method), *shares])
    return header, rows


def _percent(share: float, interval: tuple[float, float]) -> str:
    return "{:.0%} ({:.0f} to {:.0f})".format(share, *(100 * end for end in interval))


def conclusion(verdicts: Sequence[MethodVerdict]) -> str:
    trusted = [title_of(verdict.method) for verdict in verdicts if verdict.trusted]
    if trusted:
        return f"{listed(trusted)} {'passes' if len(trusted) == 1 else 'pass'} every check."
    if not any(one.depends_on_weights or one.better_than_chance or not one.has_faults for one in verdicts):
        count = sum(one.points_at_the_fault.answer == Answer.YES for one in verdicts if one.points_at_the_fault)
        return f"{count} of {len(verdicts)} methods point at the fault. The other checks were not run."
    randomised = [one.depends_on_weights for one in verdicts if one.depends_on_weights]
    if randomised and all(one.interval is None for one in randomised):
        return "One drawing cannot settle these checks, but its figures can be compared."
    return "No method is shown to pass every check."


def _rounded(value: float, digits: int) -> str:
    """Adding 0 turns -0.00 into 0.00."""
    return f"{round(value, digits) + 0:.{digits}f}"
