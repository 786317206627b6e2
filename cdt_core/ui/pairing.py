"""Joining a command clock and its copy into one visit."""

from dataclasses import replace

from cdt_core.case import case_file
from cdt_core.errors import InputError
from cdt_core.io.document import Document
from cdt_core.io.load import open_document
from cdt_core.ui import engine, opening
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
    work.clock.name += f" and {name}"
    work.clock.file_bytes += len(data)
    take_copy_from(work, document)


def take_copy_from(work: Workspace, document: Document) -> None:
    clock = work.clock
    assert clock.document
    first_new_page = clock.document.pages + 1
    clock.document = clock.document.followed_by(document)
    take_copy_from_page(work, first_new_page)


def stop_waiting(work: Workspace) -> None:
    """Back to the command clock, with no copy."""
    command, work.clock.copy_wanted_for = work.clock.copy_wanted_for, None
    if command:
        opening.go_to(work, command)


def separate(work: Workspace) -> None:
    if work.clock.slot:
        work.clock.part(work.clock.slot.position)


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
    clock.part(*(slot.position for slot in clock.reviews if slot.page == clock.page))
    clock.slot = None
    clock.reviews = {slot: review for slot, review in clock.reviews.items() if slot.page != clock.page}
