"""How much of the drawing a reading accounts for."""

from typing import cast

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutNumeral, target_of
from cdt_core.clock.elements import DEGREES_PER_NUMERAL, HOURS, turn_between
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.limits import Limits

# Ink that was seen, or may have been there, and was not read.
UNREAD_INK = (
    DoubtCode.NO_FACE,
    DoubtCode.UNEXPLAINED_INK,
    DoubtCode.STRAY_HAND_INK,
    DoubtCode.STRAY_NUMERAL_INK,
    DoubtCode.STRAY_OTHER_INK,
    DoubtCode.UNCLEAR_NUMERALS,
)
# These ask whether the right drawing was read the right way up, and not whether all of it was read.
_OF_A_WHOLE_READING = (
    DoubtCode.TURNED_BY_NUMERALS,
    DoubtCode.MIRRORED,
    DoubtCode.MAYBE_TYPESET,
    DoubtCode.MAYBE_ANOTHER_CLOCK,
    DoubtCode.MAYBE_GIVEN_UP,
)
# Numerals with no circle round them are read as well as any. Ink that is left over has a doubt of its own.
_NOT_OF_NUMERALS = (*_OF_A_WHOLE_READING, DoubtCode.NO_FACE)


def other_readings(reading: Reading, limits: Limits) -> list[Doubt]:
    """The doubts that are another plausible reading, likeliest first."""
    plausible = [doubt for doubt in reading.doubts if doubt.changes and doubt.probability >= limits.plausible]
    return sorted(plausible, key=lambda doubt: -doubt.probability)


def of_the_whole_picture(reading: Reading) -> Doubt | None:
    """A doubt under which any part of the reading may be wrong, as when the picture is too small to read."""
    for doubt in reading.doubts:
        if not doubt.changes and doubt.code not in (*UNREAD_INK, *_OF_A_WHOLE_READING):
            return doubt
    return None


def hours_of(unread: Doubt, band: str) -> tuple[int, ...]:
    """The hours towards which unread ink lies: its "outer_hours" or "inner_hours". All, if it does not say."""
    return cast(tuple[int, ...], unread.values.get(band, tuple(HOURS)))


def may_have_numerals_towards(middle_deg: float, arc_deg: float, reading: Reading) -> bool:
    """Whether any unread ink lies well within this arc of the dial, or cannot be placed."""
    for doubt in reading.doubts:
        if doubt.code in UNREAD_INK and doubt.code != DoubtCode.UNCLEAR_NUMERALS:
            offsets_deg = [
                turn_between(middle_deg, DEGREES_PER_NUMERAL * hour) for hour in hours_of(doubt, "outer_hours")
            ]
            if any(abs(offset) < (arc_deg - DEGREES_PER_NUMERAL) / 2 for offset in offsets_deg):
                return True
    return False


def is_complete(reading: Reading, limits: Limits) -> bool:
    """Whether the list of numerals can be trusted."""
    if any(not doubt.changes and doubt.code not in _NOT_OF_NUMERALS for doubt in reading.doubts):
        return False
    numeral_ids = {numeral.id for numeral in reading.numerals}
    changes = [change for doubt in other_readings(reading, limits) for change in doubt.changes]
    return not any(isinstance(change, PutNumeral) or target_of(change) in numeral_ids for change in changes)
