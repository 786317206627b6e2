"""The neural reader, start to end. It says what is on the paper, and leaves the score to the rules."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.elements import turn_between
from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.reading.evidence import NeuralEvidence
from cdt_core.reading.neural.candidates import Candidate, find_candidates
from cdt_core.reading.neural.detection import CLOSE_LOOK, GLANCE, detect
from cdt_core.reading.neural.face import fit_face
from cdt_core.reading.neural.hands import read_hands
from cdt_core.reading.neural.leftovers import unexplained_ink
from cdt_core.reading.neural.networks import CropReader, Detector
from cdt_core.reading.neural.numerals import read_numerals
from cdt_core.reading.neural.tuning import Tuning
from cdt_core.reading.page.sheet import Sheet
from cdt_core.reading.reader import Reader, ReadSheet

# In detector pixels, where a radius is about 88 long and a line about 2 wide.
_LEAST_SPOKE_INK, _LEAST_WRITING_INK = 170, 90
_NEGLIGIBLE = 0.05
# In numerals read surely and upright: enough to ask no more, and the gain that justifies a turn.
_PLAINLY_UPRIGHT, _GAIN_TO_TURN = 8.5, 2.0
_Pass = tuple[Reading, NeuralEvidence]


@dataclass(frozen=True, eq=False)
class NeuralReader(Reader):
    name: ClassVar[str] = "neural"
    detector: Detector
    crop_reader: CropReader
    weights: dict[str, str]
    tuning: Tuning = Tuning()

    def _read(self, sheet: Sheet, may_turn: bool) -> ReadSheet:
        first = self._pass(sheet, closely=False)
        reading, evidence = self._settled(sheet, first)
        as_given = ReadSheet(sheet, reading, evidence)
        # Numerals written round the rim lie every way up, but their places still show that 12 is at the top.
        in_place = sum(
            abs(turn_between(reading.face.hour_of(n.centre), n.value_by_shape, 12)) <= 1
            for n in reading.numerals
            if n.value_by_shape
        )
        if not may_turn or (max(evidence.upright_numerals, in_place) >= _PLAINLY_UPRIGHT and not sheet.print_turns):
            return as_given
        passes = [first] + [self._pass(sheet.turned_back(turns), closely=False) for turns in (1, 2, 3)]
        upright = [evidence.upright_numerals for _, evidence in passes]
        best = int(np.argmax(upright))
        if upright[best] < upright[sheet.print_turns or 0] + _GAIN_TO_TURN:
            best = sheet.print_turns or 0
        elif sheet.print_turns == 0:
            askew = Doubt(DoubtCode.DIAL_DRAWN_TURNED, {"quarter_turns": best})
            return replace(as_given, sheet=replace(sheet, doubts=(*sheet.doubts, askew)))
        turned = sheet.made_upright(best)
        return ReadSheet(turned, *self._settled(turned, passes[best])) if best else as_given

    def _settled(self, sheet: Sheet, first: _Pass) -> _Pass:
        """One pass settles a plain clock. Any other gets a second, which averages several framings."""
        reading = first[0]
        plain = reading.has_whole_dial and len(reading.hands) == 2
        sure = all(doubt.probability < _NEGLIGIBLE for doubt in reading.doubts)
        return first if plain and sure else self._pass(sheet, closely=True)

    def _pass(self, sheet: Sheet, closely: bool) -> _Pass:
        tuning = self.tuning
        detection = detect(sheet.picture, self.detector, CLOSE_LOOK if closely else GLANCE)
        candidates, joins = find_candidates(detection, self.crop_reader, tuning, closely)
        face = fit_face(
            detection.pixels_of(Part.FACE), np.array([one.box.centre for one in candidates if one.presence > 0.5])
        )
        numerals, numeral_doubts = read_numerals(candidates, joins, face, tuning)
        hands, hand_doubts = read_hands(detection, len(candidates) + 1, tuning)
        reading = Reading(
            self.name,
            face,
            numerals,
            hands,
            spokes=len(detection.pixels_of(Part.SPOKE)) > _LEAST_SPOKE_INK,
            writing=len(detection.pixels_of(Part.WRITING)) > _LEAST_WRITING_INK,
        )
        doubts = [Doubt(DoubtCode.NO_FACE)] if face.kind == "absent" else []
        doubts += [*unexplained_ink(detection, reading), *numeral_doubts, *hand_doubts]
        return replace(reading, doubts=tuple(doubts)), NeuralEvidence(detection.parts, _upright_numerals(candidates))


def _upright_numerals(candidates: list[Candidate]) -> float:
    """Each value counts once, so that a 6 that is really a 9 upside down adds nothing new."""
    if not candidates:
        return 0.0
    return float(np.max([one.presence * one.turns[0] * one.values[1:-1] for one in candidates], axis=0).sum())
