"""An Agreement as titled tables of text, for the command line and the Cohort page alike."""

from dataclasses import astuple

from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.evaluation.agreement import Agreement
from cdt_core.evaluation.confusion import Heading, headings
from cdt_core.evaluation.stages import StageAgreement
from cdt_core.evaluation.table import Table

_STAGE_NAMES = {
    "machine": "Machine alone",
    "corrected": "After corrections",
    "signed": "As signed",
    "machine_on_signed": "Machine, on the signed clocks",
}


def agreement_tables(found: Agreement, scale: Scale = SHULMAN_1993) -> list[Table]:
    """Scores are named on the user's own `scale`."""
    headline = {
        "Unflagged false passes, of known fails": found.unflagged_false_passes,
        "Unflagged false fails, of known passes": found.unflagged_false_fails,
        "Flagged for review": found.flagged,
        "Unreadable": found.unreadable,
        "Sensitivity (recall of fails)": found.sensitivity,
        "Specificity": found.specificity,
        "Accuracy, pass or fail": found.accuracy,
        "Precision of fails": found.precision,
        "F1 of fails": "undefined" if found.f1 is None else f"{found.f1:.3f}",
        "Exact score": found.exact_score,
        "Score within one": found.score_within_one,
        "Weighted kappa (quadratic)": found.weighted_kappa or "undefined",
        "Macro-averaged MAE": f"{found.macro_mae:.3f}",
    }
    measures = [[name, str(value)] for name, value in headline.items()]
    errors = [[str(SHULMAN_1993.convert(score, scale)), f"{mae:.3f}"] for score, mae in found.mae_by_score.items()]
    steps = [list(map(str, astuple(step))) for step in found.errors_by_review]
    tables = [
        Table(f"Agreement on {found.clocks} clocks", ["Measure", "Value (95% interval)"], measures),
        *map(_matrix, headings(scale), (found.screening_confusion, found.confusion, found.confusion_off_by_one)),
        Table("Mean absolute error", ["Known score", "MAE"], errors),
        Table("Wrong verdicts left after review", ["Reviewed", "Clocks", "False passes", "False fails"], steps),
    ]
    if found.by_stage["signed"].clocks or found.by_stage["corrected"] != found.by_stage["machine"]:
        tables.insert(1, _stages(found.by_stage))
    if found.digits_by_score:
        rows = [
            [str(SHULMAN_1993.convert(score, scale)), str(digits.before_correction), str(digits.after_correction)]
            for score, digits in found.digits_by_score.items()
        ]
        tables.append(Table("Numerals read", ["Known score", "Before position correction", "After"], rows))
    return tables


def _stages(by_stage: dict[str, StageAgreement]) -> Table:
    rows = []
    for stage, one in by_stage.items():
        shares = one.exact_score, one.sensitivity, one.specificity
        rows.append([_STAGE_NAMES[stage], str(one.clocks), *map(str, shares)])
    header = ["Whose score", "Clocks", "Exact score", "Sensitivity", "Specificity"]
    return Table("Machine, corrected and signed", header, rows, is_wide=True)


def _matrix(heading: Heading, counts: list[list[int]]) -> Table:
    title, labels = heading
    rows = [[label, *map(str, row)] for label, row in zip(labels, counts, strict=True)]
    return Table(title, ["Known / given", *labels], rows, is_matrix=True)
