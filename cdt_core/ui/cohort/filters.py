"""Which of a cohort's rows the table shows, and in what order."""

from collections import Counter

from cdt_core.batch.cohort import Cohort
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.ui.cohort import labels
from cdt_core.ui.cohort_desk import Desk, Selection

_DOUBTS_FIRST = "needs_review", "unreadable", "scored"


def rows_by_filter(cohort: Cohort) -> dict[str, list[int]]:
    """Rows disagree by the machine's own score, and only where a file has one clock, as in the agreement."""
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
        clocks_in_file = Counter(row.job for row in cohort.rows)
        alone = [index for index in rows if clocks_in_file[cohort.rows[index].job] == 1]
        pairs = {index: pair for index in alone if (pair := _known_and_given(cohort, index))}
        passes = SHULMAN_1993.passes
        found["Verdict disagrees"] = [
            index for index, (known, given) in pairs.items() if passes(known) != passes(given)
        ]
        found["Score disagrees"] = [index for index, (known, given) in pairs.items() if known != given]
    return found


def _known_and_given(cohort: Cohort, index: int) -> tuple[int, int] | None:
    """Both on the 1993 scale."""
    entry, given = cohort.job_of(index).entry, cohort.rows[index].first.line["score"]
    if not (cohort.scale and entry and given) or entry.score is None or entry.score not in cohort.scale.scores:
        return None
    return cohort.scale.convert(entry.score, SHULMAN_1993), given


def shown(desk: Desk) -> Selection:
    by_filter = rows_by_filter(desk.cohort)
    name = desk.filter if desk.filter in by_filter else "All"
    title, rows = desk.cell or (name, by_filter[name])
    if words := desk.search.strip().casefold():
        rows = [index for index in rows if words in labels.row_name(desk.cohort, index).casefold()]
    return Selection(title, rows)
