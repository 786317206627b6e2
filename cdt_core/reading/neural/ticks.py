"""A dial that has strokes in place of numerals. One stroke is a 1, but a ring of them is not twelve 1s."""

import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutNumeral
from cdt_core.clock.elements import Numeral, Point
from cdt_core.clock.parts import Part
from cdt_core.clock.statements import Doubt
from cdt_core.reading.neural.candidates import Candidate
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.networks import ILLEGIBLE
from cdt_core.reading.page.pieces import Pieces

_MIN_TICKS = 4
_MIN_TICK_PIXELS = 5  # of the detector's
# Of the marks that may be numerals. A dial of Roman numerals has far fewer.
_MIN_TICK_SHARE = 0.75
# That a patient who wrote only strokes meant each as a 1. It is a guess: plausible, but the less likely.
_MEANT_AS_ONES = 0.3


def ticks_among(candidates: list[Candidate], detection: Detection) -> list[Candidate]:
    """The bare strokes, if there is next to nothing else. The detector may already know the rest for ticks."""
    strokes = [one for one in candidates if one.values.argmax() in (1, ILLEGIBLE)]
    other_count = sum(one not in strokes and one.presence > 0.5 for one in candidates)
    ones_count = sum(one.values.argmax() == 1 for one in strokes)
    if not ones_count or ones_count < _MIN_TICK_SHARE * (ones_count + other_count):
        return []
    known_ticks = Pieces.of((detection.parts == Part.TICK).view(np.uint8))
    return strokes if ones_count + np.count_nonzero(known_ticks.extents >= _MIN_TICK_PIXELS) >= _MIN_TICKS else []


def as_ones(ticks: list[Candidate], first_id: int) -> Doubt:
    """The other reading of them."""
    ones = []
    for index, tick in enumerate(ticks):
        width, height = tick.box.size.tolist()
        ones.append(Numeral(first_id + index, 1, Point(*tick.box.centre.tolist()), width, height, _MEANT_AS_ONES))
    spots = tuple(one.centre for one in ones)
    return Doubt(DoubtCode.TICKS_OR_ONES, spots=spots, probability=_MEANT_AS_ONES, changes=tuple(map(PutNumeral, ones)))
