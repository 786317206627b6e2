"""A first attempt that was crossed out or given up, beside the clock that the patient meant."""

from dataclasses import replace

from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt

# A stroke through a clock is erased as a fold, or taken for spokes or a hand, or is left unread.
_MAYBE_A_STROKE = (
    NoteCode.LINES_ERASED,
    DoubtCode.UNEXPLAINED_INK,
    DoubtCode.STRAY_HAND_INK,
)


def doubted_if_given_up(reading: Reading) -> Reading:
    """For one of several clocks on a page. Alone, an unfinished or untidy clock is simply the patient's answer."""
    codes = {statement.code for statement in (*reading.notes, *reading.doubts)}
    is_finished = len(reading.hands) == 2
    is_struck = reading.spokes or not codes.isdisjoint(_MAYBE_A_STROKE)
    if (is_finished and not is_struck) or DoubtCode.MAYBE_GIVEN_UP in codes:
        return reading
    return replace(reading, doubts=(Doubt(DoubtCode.MAYBE_GIVEN_UP, of_the_page=True), *reading.doubts))
