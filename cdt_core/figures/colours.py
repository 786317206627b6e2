"""Verdicts and outcomes. Colour-blind readers can tell blue from vermilion, unlike green from red."""

from cdt_core.clock.scale import Verdict

VERDICT_COLOURS = {Verdict.PASS: "#00639b", Verdict.FAIL: "#b3400a", Verdict.NEEDS_REVIEW: "#8a6400"}
OUTCOME_COLOURS = {
    "met": VERDICT_COLOURS[Verdict.PASS],
    "minor": VERDICT_COLOURS[Verdict.NEEDS_REVIEW],
    "failed": VERDICT_COLOURS[Verdict.FAIL],
    "not_applicable": "#66727e",
}
