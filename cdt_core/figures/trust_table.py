"""The verdict on each saliency method, in words."""

from collections.abc import Sequence

from cdt_core.explain.catalogue import METHODS, title_of
from cdt_core.explain.verdicts import MAX_REMAINING, MIN_SELF_AGREEMENT, Answer, Judgement, MethodVerdict
from cdt_core.wording.phrases import listed

QUESTIONS = ("Depends on the weights", "Better than chance", "Stable under its own noise")
RULES = (
    "With every layer randomised, how much of the map is left, from its chance floor (0) to its ceiling (1), on the "
    f"worse of the two measures. Yes if under {MAX_REMAINING}.",
    "The area under the class's probability as ink is erased in the map's order, minus that for a random order. Yes "
    "if under 0.",
    f"The map's rank correlation with itself under another noise seed, on the worse measure. Yes from "
    f"{MIN_SELF_AGREEMENT}.",
)
INTERVAL_RULE = "Yes or No needs the whole 95% interval on that side of the limit, so one sketch can settle nothing."
ANSWER_WORDS = {Answer.YES: "Yes", Answer.NO: "No", Answer.UNSURE: "Unsure"}


def figures_of(verdict: MethodVerdict) -> list[str]:
    """One for each of the questions."""
    figures = list(map(figure_of, verdict.judgements))
    if verdict.depends_on_weights:
        figures[0] = f"keeps {figures[0]}"
    if not METHODS[verdict.method].smoothed:
        figures[-1] = "it uses no noise"
    return figures


def figure_of(judgement: Judgement | None) -> str:
    if judgement is None:
        return "not measured"
    value, margin = judgement.value, judgement.margin
    if margin is None:
        return f"{_rounded(value, 2)}, with no interval"
    figures = value, value - margin, value + margin
    # An end of the interval must not be rounded on to the limit that decides the answer.
    digits = next((n for n in (2, 3) if all(round(one, n) != judgement.limit for one in figures[1:])), 4)
    return "{} ({} to {})".format(*(_rounded(figure, digits) for figure in figures))


def conclusion(verdicts: Sequence[MethodVerdict]) -> str:
    trusted = [title_of(verdict.method) for verdict in verdicts if verdict.trusted]
    if any(one.depends_on_weights and one.depends_on_weights.margin is None for one in verdicts) and not trusted:
        return "One sketch cannot settle these checks, but its figures can be compared."
    if not trusted:
        return "No method is shown to pass all three checks."
    return f"{listed(trusted)} {'passes' if len(trusted) == 1 else 'pass'} all three checks."


def _rounded(value: float, digits: int) -> str:
    """Adding 0 turns -0.00 into 0.00."""
    return f"{round(value, digits) + 0:.{digits}f}"
