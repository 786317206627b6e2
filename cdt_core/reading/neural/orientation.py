"""Which way up, and which way round, a sheet lies: the way in which most of its numerals read upright."""

from collections.abc import Callable
from dataclasses import dataclass

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.elements import turn_between
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.reading.evidence import NeuralEvidence
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.page.sheet import Sheet

# In numerals read surely and upright: enough to ask no more, and the gain that justifies a turn or a flip.
_PLAINLY_UPRIGHT, _MIN_GAIN = 8.5, 2.0
# A few strokes look like numerals whichever way they lie, so a flip needs this many in all.
_MIN_UPRIGHT_TO_FLIP = 5.0
# Marks that read about as well in two ways are no numerals that could show which way is up.
_MIN_LEAD = 1.0
_UPSIDE_DOWN = 2


@dataclass(frozen=True, eq=False)
class Pass:
    """One run of the networks over a sheet. `upright_count` is of the numerals that it reads surely and upright.

    `read` makes a whole reading of it, which a way up that is not chosen never needs.
    """

    detection: Detection
    upright_count: float
    read: Callable[[], tuple[Reading, NeuralEvidence]]

    @property
    def reading(self) -> Reading:
        return self.read()[0]


def oriented(sheet: Sheet, read: Callable[[Sheet], Pass], may_turn: bool) -> tuple[Sheet, Pass]:
    """The sheet the right way up and round, with any note or doubt of it, and the pass that read it so.

    A counter-clockwise dial is not flipped, because its digits read well as they are.
    """
    as_given = read(sheet)
    by_print = (sheet.print_turns or 0) if may_turn else 0
    if _is_plainly_upright(as_given) and not by_print:
        return sheet, as_given

    turned = {0: as_given}
    if may_turn:
        turned |= {turns: read(sheet.turned_back(turns)) for turns in (1, 2, 3)}
    best = max(turned, key=lambda turns: turned[turns].upright_count)
    if turned[best].upright_count < _PLAINLY_UPRIGHT:
        flipped, as_flipped = _best_flip(sheet, read, by_print, may_turn)
        if as_flipped.upright_count >= max(turned[best].upright_count + _MIN_GAIN, _MIN_UPRIGHT_TO_FLIP):
            return flipped.doubting(Doubt(DoubtCode.MIRRORED)), as_flipped

    gains = {turns: turned[best].upright_count - turned[turns].upright_count for turns in turned if turns != best}
    if best == by_print or gains[by_print] < _MIN_GAIN or min(gains.values()) < _MIN_LEAD:
        best = by_print
    elif sheet.print_turns == 0:
        return sheet.doubting(Doubt(DoubtCode.DIAL_DRAWN_TURNED, {"quarter_turns": best})), as_given
    return sheet.made_upright(best), turned[best]


def _is_plainly_upright(one: Pass) -> bool:
    """Numerals written round the rim lie every way up, but their places still show that 12 is at the top."""
    face, in_place = one.reading.face, 0
    for numeral in one.reading.numerals:
        value = numeral.value_by_shape
        if value and abs(turn_between(face.hour_of(numeral.centre), value, 12)) <= 1:
            in_place += 1
    return max(one.upright_count, in_place) >= _PLAINLY_UPRIGHT


def _best_flip(sheet: Sheet, read: Callable[[Sheet], Pass], by_print: int, may_turn: bool) -> tuple[Sheet, Pass]:
    """Left for right, as by a front camera, or top for bottom, as by a tablet whose y runs up."""
    flips = [sheet.made_upright(by_print).mirrored()]
    if may_turn:
        flips.append(flips[0].turned_back(_UPSIDE_DOWN))
    return max(((flip, read(flip)) for flip in flips), key=lambda pair: pair[1].upright_count)
