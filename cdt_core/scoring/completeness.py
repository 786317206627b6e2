"""How much of the drawing a reading accounts for."""

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutNumeral, target_of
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


def has_unread_ink(reading: Reading) -> bool:
    return any(not doubt.changes and doubt.code not in _OF_A_WHOLE_READING for doubt in reading.doubts)


def is_complete(reading: Reading, limits: Limits) -> bool:
    """Whether the list of numerals can be trusted."""
    if any(not doubt.changes and doubt.code not in _NOT_OF_NUMERALS for doubt in reading.doubts):
        return False
    numeral_ids = {numeral.id for numeral in reading.numerals}
    changes = [change for doubt in other_readings(reading, limits) for change in doubt.changes]
    return not any(isinstance(change, PutNumeral) or target_of(change) in numeral_ids for change in changes)
