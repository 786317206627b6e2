"""The one rule for what is unsaved: work that no file holds, and that opening a file again would not bring back.

Each function names that work, in a phrase for each kind. A setting is no work.
"""

from cdt_core.ui.clock import Clock, Judgement
from cdt_core.ui.workspace import Workspace


def in_tab(work: Workspace) -> list[str]:
    return in_clock(work) + in_cohort(work)


def in_clock(work: Workspace) -> list[str]:
    clock = work.clock
    losses = _drawing(clock) + in_reviews(clock)
    if not clock.copy_saved:
        losses.append("the copy")
    # A cohort's row takes each change as it is made.
    if not clock.details_saved and clock.cohort_row is None:
        losses.append("the details for the record")
    return losses


def in_reviews(clock: Clock, page: int | None = None) -> list[str]:
    """Of one page of the file, or of all."""
    losses = []
    for slot, review in clock.reviews.items():
        in_the_cohort = clock.cohort_row is not None and slot == clock.slot
        if in_the_cohort or page not in (None, slot.page):
            continue
        now = Judgement.of(review.case)
        where = ""
        if slot != clock.slot:
            where = f" (page {slot.page}, clock {slot.number}, {slot.reader} reader)"
        if now.corrections != review.saved.corrections:
            losses.append(f"the corrections{where}")
        if now.sign_off and now.sign_off != review.saved.sign_off:
            losses.append(f"the signed result{where}")
    return losses


def in_cohort(work: Workspace) -> list[str]:
    if work.cohort and work.cohort.revision != work.exported_revision:
        return ["the cohort's results and reviews"]
    return []


def _drawing(clock: Clock) -> list[str]:
    if clock.drawing_saved or clock.source == "case":
        return []
    if clock.has_strokes:
        return ["the drawing"]
    if clock.source == "camera":
        return ["the photo"]
    if clock.case and clock.case.reading.no_attempt:
        return ["the record that no attempt was made"]
    return []
