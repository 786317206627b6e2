"""Which of a cohort's rows the table shows, and in what order."""

from cdt_core.batch.cohort import Cohort
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.review.cohort_view import CohortView, Selection
from cdt_core.ui.cohort import labels

_DOUBTS_FIRST = "needs_review", "unreadable", "scored"
_VERDICT_DISAGREES = "Verdict disagrees"
_SCORE_DISAGREES = "Score disagrees"


def rows_by_filter(cohort: Cohort) -> dict[str, list[int]]:
    """Rows disagree by the machine's own score, and only with a known score of their own, as in the agreement."""
    statuses = [row.now.line["status"] for row in cohort.rows]
    # By the first result, so that a row stays in its place when it is signed.
    rows = sorted(range(len(statuses)), key=lambda index: _DOUBTS_FIRST.index(cohort.rows[index].first.line["status"]))
    found = {
        "All": rows,
        "Needs review": [index for index in rows if statuses[index] == "needs_review"],
        "Unreadable": [index for index in rows if statuses[index] == "unreadable"],
        "Signed": [index for index in rows if cohort.rows[index].now.line.get("confirmed")],
    }
    if cohort.scale and cohort.has_known_scores:
        pairs = {index: pair for index in rows if (pair := _known_and_given(cohort, index))}
        passes = SHULMAN_1993.passes
        found[_VERDICT_DISAGREES] = [index for index, (known, given) in pairs.items() if passes(known) != passes(given)]
        found[_SCORE_DISAGREES] = [index for index, (known, given) in pairs.items() if known != given]
    return found


def _known_and_given(cohort: Cohort, index: int) -> tuple[int, int] | None:
    """Both on the 1993 scale."""
    row = cohort.rows[index]
    entry, given = row.entry, row.first.stages.machine["score"]
    if not (cohort.scale and given) or entry.shared or entry.score is None or entry.score not in cohort.scale.scores:
        return None
    return cohort.scale.convert(entry.score, SHULMAN_1993), given


def choose(view: CohortView, name: str) -> None:
    """Show this filter's rows, from their first page."""
    view.filter, view.page = name, 1
    view.let_go_of_rows()


def shown(view: CohortView) -> Selection:
    """A row stays when its known score is changed, so that the next key or touch does not land on another's."""
    by_filter = rows_by_filter(view.cohort)
    name = view.filter if view.filter in by_filter else "All"
    rows = by_filter[name]
    if name in (_VERDICT_DISAGREES, _SCORE_DISAGREES):
        view.held_rows.update(rows)
        rows = [index for index in by_filter["All"] if index in view.held_rows]
    title, rows = view.cell or (name, rows)
    if words := view.search.strip().casefold():
        rows = [index for index in rows if words in labels.row_name(view.cohort, index).casefold()]
    return Selection(title, rows)
