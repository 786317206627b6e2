"""The neural reader, start to end. It says what is on the paper, and leaves the score to the rules."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Concern, Reading
from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.neural.candidates import Candidate, find_candidates
from cdt_core.reading.neural.detection import detect
from cdt_core.reading.neural.face import fit_face
from cdt_core.reading.neural.hands import read_hands
from cdt_core.reading.neural.leftovers import unexplained_ink
from cdt_core.reading.neural.networks import CropReader, Detector
from cdt_core.reading.neural.numerals import read_numerals
from cdt_core.weights import load_network

# In detector pixels, where a radius is about 88 long and a line about 2 wide.
_LEAST_SPOKE_INK, _LEAST_WRITING_INK = 170, 90


@dataclass(frozen=True, eq=False)
class NeuralEvidence:
    """`parts` (192, 192) is each pixel's Part, or -1. `upright_numerals` counts those read surely and upright."""

    parts: np.ndarray
    upright_numerals: float


def read_neural(picture: Pixels, models: Path | None = None) -> tuple[Reading, NeuralEvidence]:
    detection = detect(picture, load_network(Detector, "detector", models))
    candidates = find_candidates(detection, load_network(CropReader, "numerals", models))
    face = fit_face(detection.pixels_of(Part.FACE), np.array([one.centre for one in candidates if one.presence > 0.5]))
    numerals, numeral_doubts = read_numerals(candidates, face)
    hands, hand_doubts = read_hands(detection, first_id=len(candidates))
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
