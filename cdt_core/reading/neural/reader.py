"""The neural reader, start to end. It says what is on the paper, and leaves the score to the rules."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Concern, Reading
from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.neural.candidates import Candidate, find_candidates
from cdt_core.reading.neural.detection import CLOSE_LOOK, GLANCE, detect
from cdt_core.reading.neural.face import fit_face
from cdt_core.reading.neural.hands import read_hands
from cdt_core.reading.neural.leftovers import unexplained_ink
from cdt_core.reading.neural.networks import CropReader, Detector
from cdt_core.reading.neural.numerals import read_numerals
from cdt_core.reading.neural.tuning import Tuning
from cdt_core.weights import load_network

# In detector pixels, where a radius is about 88 long and a line about 2 wide.
_LEAST_SPOKE_INK, _LEAST_WRITING_INK = 170, 90
_NEGLIGIBLE = 0.05


@dataclass(frozen=True, eq=False)
class NeuralEvidence:
    """`parts` (192, 192) is each pixel's Part, or -1. `upright_numerals` counts those read surely and upright."""

    parts: np.ndarray
    upright_numerals: float


def read_neural(
    picture: Pixels, models: Path | None = None, tuning: Tuning = Tuning()
) -> tuple[Reading, NeuralEvidence]:
    """A glance settles a plain clock. Any other gets a close look, which averages several framings."""
    reading, evidence = look(picture, models, tuning, closely=False)
    plain = sorted(numeral.value or 0 for numeral in reading.numerals) == [*range(1, 13)] and len(reading.hands) == 2
    sure = not reading.cautions and all(doubt.probability < _NEGLIGIBLE for doubt in reading.doubts)
    return (reading, evidence) if plain and sure else look(picture, models, tuning, closely=True)


def look(picture: Pixels, models: Path | None, tuning: Tuning, closely: bool) -> tuple[Reading, NeuralEvidence]:
    detection = detect(picture, load_network(Detector, "detector", models), CLOSE_LOOK if closely else GLANCE)
    candidates, joins = find_candidates(detection, load_network(CropReader, "numerals", models), tuning, closely)
    face = fit_face(
        detection.pixels_of(Part.FACE), np.array([one.box.centre for one in candidates if one.presence > 0.5])
    )
    numerals, numeral_doubts = read_numerals(candidates, joins, face, tuning)
    hands, hand_doubts = read_hands(detection, len(candidates) + 1, tuning)
    reading = Reading(
        "neural",
        face,
        numerals,
        hands,
        spokes=len(detection.pixels_of(Part.SPOKE)) > _LEAST_SPOKE_INK,
        writing=len(detection.pixels_of(Part.WRITING)) > _LEAST_WRITING_INK,
        doubts=(*numeral_doubts, *hand_doubts),
    )
    no_face = (Concern("No clock face was found, so parts of the drawing may have been missed."),) * (
        face.kind == "absent"
    )
    reading = replace(reading, cautions=no_face + unexplained_ink(detection, reading))
    return reading, NeuralEvidence(detection.parts, _upright_numerals(candidates))


def _upright_numerals(candidates: list[Candidate]) -> float:
    """Each value counts once, so that a 6 that is really a 9 upside down adds nothing new."""
    if not candidates:
        return 0.0
    return float(np.max([one.presence * one.turns[0] * one.values[1:-1] for one in candidates], axis=0).sum())
