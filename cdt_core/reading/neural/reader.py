"""The neural reader, start to end. It says what is on the paper, and leaves the score to the rules."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import ClassVar

import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.reading.evidence import NeuralEvidence
from cdt_core.reading.neural.candidates import Candidate, Regrouping, find_candidates
from cdt_core.reading.neural.detection import Detection, detect, detect_augmented
from cdt_core.reading.neural.face import fit_face
from cdt_core.reading.neural.hands import read_hands
from cdt_core.reading.neural.leftovers import has_a_crossing_out, is_a_scribble, unexplained_ink
from cdt_core.reading.neural.networks import CropReader, Detector
from cdt_core.reading.neural.numerals import read_numerals
from cdt_core.reading.neural.orientation import Pass, oriented
from cdt_core.reading.neural.ticks import as_ones, ticks_among
from cdt_core.reading.neural.tuning import Tuning
from cdt_core.reading.neural.twins import weigh_twins
from cdt_core.reading.page.places import ClockFinder
from cdt_core.reading.page.sheet import Sheet
from cdt_core.reading.reader import Adviser, Reader, ReadSheet

# In detector pixels, where a radius is about 88 long and a line about 2 wide.
_MIN_SPOKE_INK = 170
_MIN_WRITING_INK = 90
_NEGLIGIBLE = 0.05


@dataclass(frozen=True, eq=False)
class NeuralReader(Reader):
    name: ClassVar[str] = "neural"
    finder: ClockFinder
    detector: Detector
    crop_reader: CropReader
    weights: dict[str, str]
    advisers: tuple[Adviser, ...] = ()
    tuning: Tuning = Tuning()

    def _read(self, sheet: Sheet, may_turn: bool) -> ReadSheet:
        """One pass settles a plain clock. Any other gets a second, with test-time augmentation."""
        sheet, found = oriented(sheet, lambda sheet: self._pass(detect(sheet.picture, self.detector)), may_turn)
        if not _is_plain(found.reading):
            found = self._pass(detect_augmented(found.detection, self.detector), augmented=True)
        reading, evidence = found.read()
        return ReadSheet(sheet, reading, evidence, found.detection.raw)

    def _pass(self, detection: Detection, augmented: bool = False) -> Pass:
        candidates, regroupings = find_candidates(detection, self.crop_reader, self.tuning, augmented)
        read_once = cache(partial(self._reading_of, detection, candidates, regroupings))
        return Pass(detection, _upright_numerals(candidates), read_once)

    def _reading_of(
        self, detection: Detection, candidates: list[Candidate], regroupings: list[Regrouping]
    ) -> tuple[Reading, NeuralEvidence]:
        tuning = self.tuning
        first_hand_id = 2 * len(candidates) + 1
        ticks = ticks_among(candidates, detection)
        if ticks:
            detection = detection.with_ticks_at([(tick.box.centre, tick.box.size) for tick in ticks])
            candidates = [candidate for candidate in candidates if candidate not in ticks]
        weigh_twins(candidates, detection.view, tuning)
        likely_centres = np.array([one.box.centre for one in candidates if one.presence > 0.5])
        face = fit_face(detection.pixels_of(Part.FACE), likely_centres)
        numerals, numeral_doubts = read_numerals(candidates, regroupings, face, tuning)
        hands, hand_doubts = read_hands(detection, first_hand_id, tuning)
        reading = Reading(
            self.name,
            face,
            numerals,
            hands,
            spokes=face.kind != "absent" and len(detection.pixels_of(Part.SPOKE)) > _MIN_SPOKE_INK,
            writing=len(detection.pixels_of(Part.WRITING)) > _MIN_WRITING_INK,
        )
        if is_a_scribble(detection, reading):
            reading, hand_doubts = replace(reading, hands=()), []
        doubts = [Doubt(DoubtCode.NO_FACE)] if face.kind == "absent" else []
        doubts += [*unexplained_ink(detection, reading, tuning), *numeral_doubts, *hand_doubts]
        reading = replace(reading, doubts=tuple(doubts), crossing_out=has_a_crossing_out(detection, reading))
        if ticks:
            reading = replace(reading, doubts=(*doubts, as_ones(ticks, reading.unused_id())))
        return reading, NeuralEvidence(detection.parts)


def _is_plain(reading: Reading) -> bool:
    is_sure = all(doubt.probability < _NEGLIGIBLE for doubt in reading.doubts)
    return is_sure and reading.has_whole_dial and len(reading.hands) == 2


def _upright_numerals(candidates: list[Candidate]) -> float:
    """Each value counts once, so that a 6 that is really a 9 upside down adds nothing new."""
    if not candidates:
        return 0.0
    return float(np.max([one.presence * one.turns[0] * one.values[1:-1] for one in candidates], axis=0).sum())
