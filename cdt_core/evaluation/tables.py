"""An Agreement as titled tables of text, for the command line and the Cohort page alike."""

from cdt_core.evaluation.agreement import Agreement

Table = list[list[str]]


def agreement_tables(found: Agreement) -> dict[str, Table]:
    """The first row of each table is its header."""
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
    scores = [str(score) for score in range(1, 7)]
    tables = {
        f"Agreement on {found.clocks} clocks": [
            ["Measure", "Value (95% interval)"],
            *([name, str(value)] for name, value in headline.items()),
        ],
        "Pass or fail": _matrix(["pass", "fail"], found.screening_confusion),
        "Scores (1 is best)": _matrix(scores, found.confusion),
        "Scores, off by one counted as right": _matrix(scores, found.confusion_off_by_one),
        "Mean absolute error": [
            ["Known score", "MAE"],
            *([str(s), f"{mae:.3f}"] for s, mae in found.mae_by_score.items()),
        ],
    }
    if found.digits_by_score:
        rows = [
            [str(s), str(one.before_correction), str(one.after_correction)] for s, one in found.digits_by_score.items()
        ]
        tables["Numerals read"] = [["Known score", "Before position correction", "After"], *rows]
    return tables


def _matrix(labels: list[str], counts: list[list[int]]) -> Table:
    return [["Known / given", *labels], *([label, *map(str, row)] for label, row in zip(labels, counts, strict=True))]
