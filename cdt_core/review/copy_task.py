"""Adding a copy to the clock that was drawn to command, and taking it away again."""

from cdt_core.errors import InputError
from cdt_core.io.document import Document
from cdt_core.review import commands, load, unsaved
from cdt_core.review.apply import copy_alone
from cdt_core.review.encounter import Encounter
from cdt_core.review.sources import Page, Source
from cdt_core.review.unsaved import Kind, Loss
from cdt_core.review.workspace import Workspace


def pair_on_page(work: Workspace, page: Page, command: int, copy: int) -> None:
    """These two clocks of the page on the screen, by their numbers."""
    if page is not work.page:
        return
    work.wants_copy = False
    load.choose_clock(work, page, command)
    if _want_a_copy(work):
        load.choose_clock(work, page, copy)
        work.show(work.encounter, work.encounter.cases[0])


def take_from(work: Workspace, source: Source, page_number: int = 1) -> None:
    """That page's clock becomes the copy. If it has none or several, the next that is chosen does."""
    if _want_a_copy(work):
        load.turn_to(work, source, page_number)


def take_from_file(work: Workspace, data: bytes, name: str) -> None:
    """The clock on its first page becomes the copy."""
    content = load.content_of(work, data, name)
    if not isinstance(content, Document):
        raise InputError(f"{name} is a saved visit. Add the copy as its scan, photo or strokes.")
    take_from(work, Source(name, "file", content, len(data)))


def _want_a_copy(work: Workspace) -> bool:
    """False if there is no clock to be the command, or it has its copy, as after a double press."""
    work.wants_copy = len(work.encounter.cases) == 1
    return work.wants_copy


def was_added(encounter: Encounter) -> bool:
    """Whether its copy came from another source than the command, and so has nowhere to go back to."""
    command, copy = encounter.cases
    return command.page.source is not copy.page.source


def take_back(work: Workspace) -> None:
    """Undo the pairing, or the wait for one. A copy from the same file becomes a clock of its own again."""
    encounter = work.encounter
    if not (encounter.is_paired or work.wants_copy):
        return
    stays = encounter.is_paired and not was_added(encounter)

    def losses() -> list[Loss]:
        lost = []
        for piece in unsaved.unsaved_pieces(work.encounter):
            is_the_copys = piece.case_id not in ("", encounter.cases[0].id)
            if piece.kind == Kind.COPY or (is_the_copys and (piece.kind == Kind.SIGNATURE or not stays)):
                lost.append(piece)
        return unsaved.losses_in(work.encounter, work.shown, lost)

    def remove() -> None:
        before, work.wants_copy = work.encounter, False
        without = work.do(commands.RemoveCopy(encounter.id))
        if stays:
            work.others = (*work.others, copy_alone(before))
        work.show(without, without.cases[0])

    work.discarding(losses, remove)
