"""Joining a command clock and its copy into one visit."""

from dataclasses import replace

from cdt_core.case import case_file
from cdt_core.clock.visit import Visit
from cdt_core.errors import InputError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.ui import engine, guard, opening, unsaved
from cdt_core.ui.clock import Clock, Position
from cdt_core.ui.workspace import Workspace


def want_a_copy(work: Workspace) -> None:
    """The next clock that is chosen will be the current one's copy."""
    if work.clock.slot:
        work.clock.copy_wanted_for = work.clock.slot.position


def pair_on_this_page(work: Workspace, command: int, copy: int) -> None:
    clock = work.clock
    clock.copy_wanted_for = None
    opening.choose_clock(work, command)
    want_a_copy(work)
    opening.choose_clock(work, copy)
    opening.choose_clock(work, command)


def take_copy_from_page(work: Workspace, page: int) -> None:
    want_a_copy(work)
    work.clock.page = page
    opening.score_page(work)


def take_copy_from_file(work: Workspace, data: bytes, name: str) -> None:
    if case_file.is_case_file(data):
        raise InputError(f"{name} is a case file. Add the copy as its scan, photo or strokes.")
    with engine.turn():
        document = open_document(data)
    work.clock.file_bytes += len(data)
    take_copy_from(work, document, name)


def take_copy_from(work: Workspace, document: Document, name: str) -> None:
    clock = work.clock
    assert clock.document
    first_new_page = clock.document.pages + 1
    clock.added[first_new_page] = name, clock.document
    clock.document = clock.document.followed_by(document)
    take_copy_from_page(work, first_new_page)


def added_copy(clock: Clock) -> tuple[Position, int] | None:
    """The command clock and the first page of its copy, if that copy is the last thing added to the document."""
    first_page = max(clock.added, default=0)
    pages = {clock.copy_wanted_for: clock.page} if clock.copy_wanted_for else {}
    for slot in clock.visit_reviews:
        if slot.position in clock.copies:
            pages[slot.position] = clock.copies[slot.position].page
    return next(((command, first_page) for command, page in pages.items() if command.page < first_page <= page), None)


def take_back(work: Workspace) -> None:
    """Undo the pairing, or the wait for one. A copy that was added leaves with it, and so cannot linger as a page."""
    clock, added = work.clock, added_copy(work.clock)
    if added is None:
        command, clock.copy_wanted_for = clock.copy_wanted_for, None
        if command:
            opening.go_to(work, command)
        elif clock.slot:
            clock.part(clock.slot.position)
        return
    command, first_page = added
    assert clock.document
    pages = range(first_page, clock.document.pages + 1)

    def remove() -> None:
        clock.copy_wanted_for = None
        for page in pages:
            _drop_reviews(clock, page)
            clock.adjustments.pop(page, None)
            clock.words_shown.pop(page, None)
        clock.unsaved_details = {one for one in clock.unsaved_details if one.page not in pages}
        clock.unsaved_copies.discard(first_page)
        clock.document = clock.added.pop(first_page)[1]
        opening.go_to(work, command)

    losses = ["the copy"] if first_page in clock.unsaved_copies else []
    guard.discarding(work, losses + [loss for page in pages for loss in unsaved.in_reviews(clock, page)], remove)


def forget_page(work: Workspace) -> None:
    """Before the page is read again. A copy that was on it is wanted anew by a command clock on another page."""
    clock = work.clock
    for command, copy in clock.copies.items():
        if copy.page == clock.page != command.page:
            clock.copy_wanted_for = command
    if clock.copy_wanted_for and clock.copy_wanted_for.page == clock.page:
        clock.copy_wanted_for = None
    if clock.partner_slot:
        clock.details = replace(clock.details, task="command")
    if holds_several_patients(clock):
        # The clocks will be numbered anew, so nothing says whose the next one is.
        clock.details = Visit(date=clock.details.date, rater=clock.details.rater)
    _drop_reviews(clock, clock.page)


def holds_several_patients(clock: Clock) -> bool:
    """Whether the current page's clocks are filed under different references."""
    visits = [review.case.visit for slot, review in clock.reviews.items() if slot.page == clock.page]
    return len({visit.patient for visit in visits} - {""}) > 1


def _drop_reviews(clock: Clock, page: int) -> None:
    clock.part(*(slot.position for slot in clock.reviews if slot.page == page))
    clock.reviews = {slot: review for slot, review in clock.reviews.items() if slot.page != page}
    clock.typed_for = {position for position in clock.typed_for if position.page != page}
    if any(position.page == page for position in clock.unsaved_details):
        # They pass to the page's next reading, whose first clock stands for them until it is saved.
        clock.unsaved_details = {one for one in clock.unsaved_details if one.page != page} | {Position(page, 1)}
    if clock.slot and clock.slot.page == page:
        clock.slot = None
