"""Bringing a file, a drawing or a saved case into the workspace, and moving between its pages and clocks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cdt_core import pipeline
from cdt_core.case.case import Case, Origin, Settings
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Drawing, Pixels
from cdt_core.drawing.raster import page_of
from cdt_core.errors import EmptyCircleError, InputError
from cdt_core.io.document import Document
from cdt_core.reading.page.ink import shrink
from cdt_core.records.identity import with_lasting_id
from cdt_core.review import commands, unsaved
from cdt_core.review.apply import reading_by
from cdt_core.review.encounter import Details, Encounter, HeldCase, new_id
from cdt_core.review.refusals import RefusedError
from cdt_core.review.sources import Page, Source, SourceKind
from cdt_core.review.workspace import Workspace

_ORIGINAL_PX = 900


def open_bytes(work: Workspace, data: bytes, name: str, kind: SourceKind = "file") -> None:
    """Into a workspace that has just started again."""
    source = Source(name, kind, size_bytes=len(data))
    try:
        content = content_of(work, data, name)
    except InputError as error:
        work.page = Page(source, error=error.with_traceback(None))
        return
    if isinstance(content, Document):
        turn_to(work, replace(source, document=content), 1)
    else:
        open_cases(work, content, Page(replace(source, kind="case")))


def content_of(work: Workspace, data: bytes, name: str) -> Document | list[Case]:
    """Opening a file is heavy work too, so it waits its turn."""
    with work.readers(work.page_settings.reader):
        content = pipeline.open_source(data, name)
    if work.for_teaching and not isinstance(content, Document):
        raise InputError("It is a patient's record, and a classroom opens none.")
    return content


def source_of(drawing: Drawing, kind: SourceKind, name: str) -> Source:
    """For a drawing that is no file."""
    return Source(name, kind, Document(1, lambda _: drawing))


def open_cases(work: Workspace, stored: Sequence[Case], page: Page) -> None:
    """The one or two clocks of a case file or a cohort's row, exactly as they were stored."""
    cases = []
    for number, case in enumerate(stored, 1):
        opened = with_lasting_id(case.with_noted_circle())
        with work.readers(case.settings.reader) as reader:
            cases.append(HeldCase.of(pipeline.with_evidence(opened, reader), page, number))
    cases.sort(key=lambda held: held.case.visit.task == "copy")
    first = cases[0]
    encounter = replace(
        work.encounter, settings=first.case.settings, details=Details.of(first.case.visit), cases=tuple(cases)
    )
    work.encounter = replace(encounter, in_files=unsaved.work_for_a_case_file(encounter))
    if work.row:
        work.row.written = first.case
    work.show(work.encounter, first)


def preview(drawing: Drawing, adjustment: Adjustment) -> Pixels:
    """Small enough to keep. It is turned but not cropped, since a crop is given in shares of it."""
    return shrink(page_of(Adjustment(adjustment.turn_deg).apply(drawing)), _ORIGINAL_PX).copy()


def read_page(work: Workspace, source: Source, number: int, adjustment: Adjustment) -> Page:
    """It changes nothing in the workspace."""
    assert source.document
    page, settings = Page(source, number, adjustment), work.page_settings
    with work.readers(settings.reader) as reader:
        try:
            drawing = source.document.load(number - 1)
            page = replace(page, original=preview(drawing, adjustment))
            found = pipeline.score_adjusted(drawing, adjustment, Origin(source.name, number), settings, reader)
        except InputError as error:
            return replace(page, error=error.with_traceback(None))
    return replace(page, found=tuple(found))


def turn_to(work: Workspace, source: Source, number: int) -> None:
    """A page with work on it comes back as it was left."""
    wanted = Page(source, number)
    kept = [held.page for one in work.encounters for held in one.cases if held.page.is_same_paper(wanted)]
    adjustment = work.adjustments.get((source, number), Adjustment())
    show_page(work, kept[0] if kept else read_page(work, source, number, adjustment))


def show_page(work: Workspace, page: Page) -> None:
    """With its clock, if it has just one."""
    leave_clock(work)
    work.page = page
    # One of several may be the examiner's, so no verdict shows until a person has chosen.
    if len(page.found) == 1:
        choose_clock(work, page, 1)


def leave_clock(work: Workspace) -> None:
    """Its page stays on the screen. An encounter that waits for its copy stays the current one."""
    work.case_id = None
    if not work.wants_copy:
        work.set_aside()


def choose_clock(work: Workspace, page: Page, number: int) -> None:
    """One with work on it comes back as it was left. Any other is a new encounter, unless it is wanted as a copy."""
    if page is not work.page:
        return  # the press was for a page that has gone
    holder, held = _holder_of(work, page, number) or (None, None)
    if work.wants_copy and holder is not work.encounter:
        _take_as_the_copy(work, holder, held or _unseen(work, page, number))
    elif holder and held:
        work.show(holder, held)
    else:
        _show_anew(work, _unseen(work, page, number))


def _holder_of(work: Workspace, page: Page, number: int) -> tuple[Encounter, HeldCase] | None:
    for encounter in work.encounters:
        for held in encounter.cases:
            if held.page.is_same_paper(page) and held.number == number:
                return encounter, held
    return None


def _unseen(work: Workspace, page: Page, number: int) -> HeldCase:
    """Under the settings now on the screen, and with no details but those that its source tells."""
    case, settings = page.found[number - 1], work.page_settings
    settings = replace(settings, time=page.source.time or settings.time)
    if case.settings.reader != settings.reader:
        case = reread(work, case, settings)
    elif case.settings != settings:
        case = case.rescored(settings)
    return HeldCase(replace(case.with_visit(page.source.visit), id=new_id()), page, number)


def _show_anew(work: Workspace, held: HeldCase) -> None:
    work.set_aside()
    encounter = work.do(commands.AddCase(work.encounter.id, held))
    work.show(encounter, encounter.cases[0])


def _take_as_the_copy(work: Workspace, holder: Encounter | None, held: HeldCase) -> None:
    """If it cannot be, it is shown as what it is, and the refusal says why."""
    work.wants_copy = False
    if holder and (holder.is_paired or holder.recordings):
        work.show(holder, held)
        raise InputError("That clock belongs to a visit of its own, so it cannot be this one's copy.")
    try:
        if holder and holder.settings.reader != work.encounter.settings.reader:
            same_method = replace(work.encounter.settings, time=holder.settings.time)
            holder = work.do(settings_command(work, holder, same_method))
            held = holder.cases[0]
        encounter = work.do(commands.AddCopy(work.encounter.id, held, holder.in_files if holder else {}))
    except RefusedError:
        if holder:
            work.show(holder, held)
        raise
    work.others = tuple(one for one in work.others if one is not holder)
    work.show(encounter, encounter.cases[1])


def no_attempt_on(work: Workspace, page: Page) -> Page:
    """The page, with a clinician's record that the patient drew nothing on it."""
    settings, on_a_circle = work.page_settings, isinstance(page.error, EmptyCircleError)
    with work.readers(settings.reader) as reader:
        case = pipeline.no_attempt(Origin(page.source.name, page.number), settings, reader, on_a_circle)
    return replace(page, found=(case,), error=None)


def reread(work: Workspace, case: Case, settings: Settings) -> Case:
    """The case's own crop, under today's weights or by another reader."""
    with work.readers(settings.reader) as reader:
        return pipeline.read_again(case, settings, reader).with_noted_circle()


def settings_command(work: Workspace, encounter: Encounter, settings: Settings) -> commands.ChangeSettings:
    """With a reading of each case that the reader has not seen yet."""
    unread = [held for held in encounter.cases if reading_by(held, settings.reader) is None]
    readings = {held.id: reread(work, held.case, settings) for held in unread}
    return commands.ChangeSettings(encounter.id, settings, readings)


def change_settings(work: Workspace, settings: Settings) -> None:
    """Of the current encounter, or if it has no case yet, of the next clock that is read."""
    if settings == work.page_settings:
        return
    if not work.encounter.cases:
        if work.row:
            work.row.settings = settings
        else:
            work.settings = settings
        return
    # A cohort keeps only a row's last state, so what Undo could bring back here would be lost on leaving the row.
    losses = partial(work.losses_in_row, corrections_stay=settings.reader == work.page_settings.reader)
    encounter = work.encounter
    # A stored clock's or a sample's own time is not the next patient's, but one that is typed beside it is.
    if settings.time != work.page_settings.time and not work.row:
        work.settings = replace(work.settings, time=settings.time)
    work.discarding(losses, lambda: work.do(settings_command(work, encounter, settings)))
