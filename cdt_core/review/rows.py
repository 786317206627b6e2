"""A cohort's row as an ordinary encounter. The workspace writes each change back to the row."""

from contextlib import suppress
from dataclasses import replace

from cdt_core.batch.jobs import Job
from cdt_core.errors import UnreadableError
from cdt_core.io.document import Document
from cdt_core.pipeline import open_source
from cdt_core.review import load
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.sources import Page, Source
from cdt_core.review.unsaved import Loss
from cdt_core.review.workspace import OpenRow, Workspace


def open_row(work: Workspace, view: CohortView, index: int, name: str) -> None:
    """Into a workspace that has just started again. The row's page of its file is the only page."""
    cohort, view.last_opened = view.cohort, index
    row, job = cohort.rows[index], cohort.job_of(index)
    settings = replace(cohort.settings, time=job.time_or(cohort.settings.time))
    work.row = OpenRow(index, settings, reference=cohort.id_of(index) or "")
    work.encounter = work.blank_encounter()
    page = Page(Source(name, "cohort"), adjustment=row.adjustment)
    with suppress(UnreadableError), work.readers(settings.reader):
        if document := _page_of(job, row.first.origin.page):
            original = load.preview(document.load(0), row.adjustment)
            page = replace(page, source=replace(page.source, document=document), original=original)
    case = row.now.case()
    if case is None:
        work.page = replace(page, error=UnreadableError(row.now.line["error"]))
        return
    if not case.sign_off and not case.visit.patient_reference:
        case = case.with_visit(replace(case.visit, patient_reference=work.row.reference))
    load.open_cases(work, [case], page)


def _page_of(job: Job, page: int) -> Document | None:
    """None for a case file, which holds only the crop."""
    document = open_source((job.held_back or job.read)(), job.name)
    if not isinstance(document, Document):
        return None
    return Document(1, lambda _: document.load(page - 1))


def go_back_to_the_machine(work: Workspace, view: CohortView, index: int, name: str) -> None:
    """The open row loses all that a person has done to it."""

    def start_again() -> None:
        view.cohort.start_again(index)
        work.start_again()
        open_row(work, view, index, name)

    work.discarding(lambda: work.losses_in_clock() + work.losses_in_row(), start_again)


def discard_the_cohort(work: Workspace) -> None:
    """With its open row. A clock that is none of its rows stays."""

    def losses() -> list[Loss]:
        of_the_row = work.losses_in_clock() if work.row else []
        return of_the_row + work.losses_in_cohort()

    def discard() -> None:
        if work.row:
            work.start_again()
        work.cohort_view = None

    work.discarding(losses, discard)
