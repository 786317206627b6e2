"""Giving up a page's reading for another. Corrections are in the pixels of one reading, so they cannot outlast it."""

from cdt_core.drawing.adjust import Adjustment
from cdt_core.errors import InputError
from cdt_core.review import commands, load, unsaved
from cdt_core.review.encounter import Encounter, HeldCase
from cdt_core.review.sources import Page
from cdt_core.review.unsaved import Kind, Loss
from cdt_core.review.workspace import Workspace

_OF_ONE_READING = (Kind.NO_ATTEMPT, Kind.CORRECTIONS, Kind.SIGNATURE)


def read_again(work: Workspace, page: Page, adjustment: Adjustment) -> None:
    """As it has now been turned and cropped."""
    if page is not work.page:
        return
    anew = load.read_page(work, page.source, page.number, adjustment)
    if anew.error and _holders(work, page):
        raise InputError(f"The page stays as it was read before, since it cannot be scored this way. {anew.error}")
    _replace_page(work, page, anew)


def record_no_attempt(work: Workspace, page: Page) -> None:
    """The clinician's word that the patient drew nothing on this page."""
    if page is work.page:
        _replace_page(work, page, load.no_attempt_on(work, page))


def score_again(work: Workspace, held: HeldCase) -> None:
    """A stored result, by today's models."""
    encounter_id = work.encounter.id

    def replace_it() -> None:
        case = load.reread(work, held.case, held.case.settings)
        work.do(commands.ReplaceReading(encounter_id, held.id, case, held.page))

    work.discarding(lambda: _losses_of_a_reading(work, held), replace_it)


def back_to_the_pad(work: Workspace) -> None:
    """The strokes are still there, and so are the details for as long as it is the same drawing.

    A copy that waits for it goes, since whoever draws next may be another patient.
    """
    drawn = next((one for one in work.encounters if "command" in one.recordings), None)
    if drawn is None or drawn.is_paired or work.page is None:
        return

    def losses() -> list[Loss]:
        found = []
        for encounter in work.encounters:
            pieces = unsaved.unsaved_pieces(encounter)
            if encounter.id == drawn.id:
                pieces = [piece for piece in pieces if piece.case_id or piece.kind == Kind.COPY]
            found += unsaved.losses_in(encounter, work.shown, pieces)
        return found

    def go_back() -> None:
        work.encounter = next(one for one in work.encounters if one.id == drawn.id)
        work.others, work.page, work.case_id, work.wants_copy = (), None, None, False
        work.do(commands.RemoveCopy(drawn.id))
        for held in work.encounter.cases:
            work.do(commands.RemoveCase(drawn.id, held.id))

    work.discarding(losses, go_back)


def _holders(work: Workspace, page: Page) -> list[Encounter]:
    return [one for one in work.encounters if any(held.page.is_same_paper(page) for held in one.cases)]


def _replace_page(work: Workspace, old: Page, anew: Page) -> None:
    held = work.shown
    if held and _is_the_same_clock(old, anew):
        command = commands.ReplaceReading(work.encounter.id, held.id, anew.found[0], anew)

        def replace_the_reading() -> None:
            work.do(command)
            work.adjustments[anew.source, anew.number] = anew.adjustment

        work.discarding(lambda: _losses_of_a_reading(work, held), replace_the_reading)
    else:
        work.discarding(lambda: _losses_on(work, old), lambda: _number_anew(work, anew))


def _is_the_same_clock(old: Page, anew: Page) -> bool:
    """Only then may its details stay. Two crops that lie apart have two clocks, which may be two patients'."""
    before, after = old.adjustment, anew.adjustment
    overlap = _overlap(before.across, after.across) and _overlap(before.down, after.down)
    return len(old.found) <= 1 and len(anew.found) == 1 and overlap


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    """Whether either stretch holds the middle of the other."""
    return one[0] <= sum(other) / 2 <= one[1] or other[0] <= sum(one) / 2 <= other[1]


def _losses_of_a_reading(work: Workspace, held: HeldCase) -> list[Loss]:
    pieces = [piece for piece in unsaved.pieces_of(work.encounter, held) if piece.kind in _OF_ONE_READING]
    return unsaved.losses_in(work.encounter, work.shown, pieces) + work.losses_in_row()


def _only_its_copy_is_on(encounter: Encounter, page: Page) -> bool:
    return not encounter.cases[0].page.is_same_paper(page)


def _losses_on(work: Workspace, page: Page) -> list[Loss]:
    losses = []
    for encounter in _holders(work, page):
        pieces = unsaved.unsaved_pieces(encounter)
        if _only_its_copy_is_on(encounter, page):
            pieces = unsaved.pieces_of(encounter, encounter.cases[1])
        # The photo itself stays open.
        losses += unsaved.losses_in(encounter, work.shown, [piece for piece in pieces if piece.kind != Kind.PHOTO])
    return losses + work.losses_in_row()


def _number_anew(work: Workspace, page: Page) -> None:
    """Nothing says whose each clock now is, so the page's encounters go. A command elsewhere wants its copy again."""
    for encounter in _holders(work, page):
        if _only_its_copy_is_on(encounter, page):
            work.wants_copy |= encounter is work.encounter
            work.do(commands.RemoveCopy(encounter.id))
        elif encounter is work.encounter:
            work.encounter, work.wants_copy = work.blank_encounter(), False
        else:
            work.others = tuple(one for one in work.others if one is not encounter)
    work.adjustments[page.source, page.number] = page.adjustment
    load.show_page(work, page)
