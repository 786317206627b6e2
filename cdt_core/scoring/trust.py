"""Which numerals of a reading can be relied on, and what else the others and the unread ink could be."""

from collections import Counter
from dataclasses import dataclass, replace

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutNumeral, target_of
from cdt_core.clock.elements import HOURS, Numeral, neighbours_of, turn_between
from cdt_core.clock.reading import Reading, other_numerals_doubt
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.completeness import hours_of, other_readings
from cdt_core.scoring.limits import Limits

# By its shape alone: the probability from which a value is plain, under which a mark could be any value, and from
# which another value is worth asking about.
_PLAIN = 0.8
_SHAPELESS = 0.5
_CONCEIVABLE = 0.05
# With this share of shapeless marks, the reader is out of its depth, and its plain ones are often wrong too.
_MAX_SHAPELESS_SHARE = 0.3
# With this share of bare strokes, they may all be ticks.
_MAX_BARE_STROKE_SHARE = 0.5
_BARE_STROKES = (1, 11)
_UNREAD_NUMERAL_INK = (DoubtCode.STRAY_NUMERAL_INK, DoubtCode.STRAY_OTHER_INK, DoubtCode.UNEXPLAINED_INK)


@dataclass(frozen=True)
class Trust:
    """`doubts` has, for each numeral that cannot be relied on, the reason. `illegible` is one for the whole dial."""

    reading: Reading
    doubts: dict[Numeral, Doubt]
    illegible: Doubt | None

    @classmethod
    def of(cls, reading: Reading, limits: Limits) -> "Trust":
        illegible = _illegible(reading)
        rivals = other_readings(reading, limits)
        doubts = {}
        for numeral in reading.numerals:
            if numeral.is_settled:
                continue
            rival = next((one for one in rivals if numeral.id in map(target_of, one.changes)), None)
            if doubt := illegible or rival or _by_its_shape(numeral, reading):
                doubts[numeral] = doubt
        return cls(reading, doubts, illegible)

    @property
    def trusted(self) -> Reading:
        """The reading with only the numerals that can be relied on."""
        return replace(self.reading, numerals=tuple(one for one in self.reading.numerals if one not in self.doubts))

    def may_be_there(self, value: int) -> Doubt | None:
        """Why a value that was not read may have been written after all."""
        if self.illegible:
            return self.illegible
        for numeral in self.doubts:
            if numeral.shape_probability(value) >= _CONCEIVABLE:
                return _read_otherwise(numeral, value, self.reading)
        if shapeless := next(filter(_is_shapeless, self.doubts), None):
            return _read_otherwise(shapeless, None, self.reading)
        unread = (doubt for doubt in self.reading.doubts if doubt.code in _UNREAD_NUMERAL_INK)
        return next((doubt for doubt in unread if _lies_where_it_could_be(value, doubt, self.reading)), None)


def _is_shapeless(numeral: Numeral) -> bool:
    return numeral.shape_probability(numeral.value_by_shape) < _SHAPELESS


def _illegible(reading: Reading) -> Doubt | None:
    """It goes by the numerals as they now stand, so that correcting them settles it."""
    numerals = reading.numerals
    if not numerals or reading.has_whole_dial:
        return None
    shapeless_count = sum(map(_is_shapeless, numerals))
    stroke_count = sum(one.value_by_shape in _BARE_STROKES and not one.is_settled for one in numerals)
    are_ticks = stroke_count > max(_MAX_BARE_STROKE_SHARE * len(numerals), len(_BARE_STROKES))
    if are_ticks or shapeless_count >= _MAX_SHAPELESS_SHARE * len(numerals):
        return Doubt(DoubtCode.UNCLEAR_NUMERALS)
    return None


def _by_its_shape(numeral: Numeral, reading: Reading) -> Doubt | None:
    """A numeral needs a plain shape, unless the one beside it counts up to it."""
    if numeral.shape_probability(numeral.value) >= _PLAIN or _is_counted_up_to(numeral, reading):
        return None
    others = (one.value for one in numeral.alternatives if one.value != numeral.value)
    return _read_otherwise(numeral, next(others, None), reading)


def _is_counted_up_to(numeral: Numeral, reading: Reading) -> bool:
    if numeral.value not in HOURS or Counter(one.value for one in reading.numerals)[numeral.value] > 1:
        return False
    ring = reading.clockwise()
    index = ring.index(numeral)
    beside = {ring[index - 1].value, ring[(index + 1) % len(ring)].value}
    return not beside.isdisjoint(neighbours_of(numeral.value or 0))


def _read_otherwise(numeral: Numeral, value: int | None, reading: Reading) -> Doubt:
    change = PutNumeral(replace(numeral, value=value))
    return other_numerals_doubt(reading.face, [(numeral.centre, numeral.value, value)], (change,), _CONCEIVABLE)


def _lies_where_it_could_be(value: int, unread: Doubt, reading: Reading) -> bool:
    """Between its two neighbours if it has them, and else anywhere."""
    hours = hours_of(unread, "outer_hours")
    beside = sorted(one.value or 0 for one in reading.numerals if one.value in neighbours_of(value))
    if beside != sorted(neighbours_of(value)):
        return bool(hours)
    gap_hour = reading.face.hour_of(reading.gap_for(value))
    return any(abs(turn_between(gap_hour, hour, 12)) <= 1 for hour in hours)
