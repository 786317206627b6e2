"""The one rule for what is unsaved: work that no file holds, and that opening a file again would not bring back.

Each function names that work, in a phrase for each kind. A setting is no work.
"""

from cdt_core.ui.clock import Clock, Judgement
from cdt_core.ui.workspace import Workspace
from cdt_core.wording.review import READER_WORDS


def in_tab(work: Workspace) -> list[str]:
    sketch = ["the sketch"] if work.clock.has_strokes("sketch") else []
    return in_clock(work) + in_cohort(work) + sketch


def in_clock(work: Workspace) -> list[str]:
    clock = work.clock
    losses = _drawing(clock) + in_reviews(clock)
    if clock.unsaved_copies or any(map(clock.has_strokes, clock.copy_pads.values())):
        losses.append("the copy")
    # A cohort's row takes each change as it is made.
    if clock.cohort_row is None:
        shown = {slot.position for slot in clock.visit_reviews}
        if clock.unsaved_details & shown:
            losses.append("the details for the record")
        for page, number in sorted(clock.unsaved_details - shown):
            losses.append(f"the details for the record (page {page}, clock {number})")
    return losses


def in_reviews(clock: Clock, page: int | None = None) -> list[str]:
    """Of one page of the file, or of all."""
    losses = []
    for slot, review in clock.reviews.items():
        if page not in (None, slot.page):
            continue
        now = Judgement.of(review.case)
        about = [review.case.visit.patient_reference]
        if slot != clock.slot:
            about.append(f"page {slot.page}, clock {slot.number}, {READER_WORDS[slot.reader]} reader")
        where = f" ({', '.join(filter(None, about))})" if any(about) else ""
        if review.override and not now.sign_off:
            losses.append(f"the override that is not signed yet{where}")
        if clock.cohort_row is not None and slot == clock.slot:
            continue  # the cohort holds the rest
        if now.no_attempt and slot == clock.latest_slot(slot.position) and not review.saved.no_attempt:
            losses.append(f"the record that no attempt was made{where}")
        if now.corrections != review.saved.corrections:
            losses.append(f"the corrections{where}")
        if now.sign_off and now.sign_off != review.saved.sign_off:
            losses.append(f"the signed result{where}")
    return losses


def in_cohort(work: Workspace) -> list[str]:
    if work.desk and work.desk.cohort.revision != work.desk.saved_revision:
        return ["the cohort's results and reviews"]
    return []


def in_cohort_row(work: Workspace, corrections_stay: bool = False) -> list[str]:
    """What the open row would lose if its reading were replaced, or with `corrections_stay` only scored again."""
    if not work.desk or work.clock.cohort_row is None:
        return []
    line = work.desk.cohort.rows[work.clock.cohort_row].now.line
    losses = {} if corrections_stay else {"corrections": "this row's corrections"}
    losses["confirmed"] = "this row's signed result"
    return [loss for field, loss in losses.items() if line.get(field)]


def _drawing(clock: Clock) -> list[str]:
    if clock.drawing_saved or clock.source in ("case", "cohort"):
        return []
    if clock.has_strokes():
        return ["the drawing"]
    if clock.source == "camera":
        return ["the photo"]
    return []
