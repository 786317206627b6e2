"""The paper's pipeline, start to end."""

from dataclasses import dataclass
from pathlib import Path

from cdt_core.clock.reading import Concern, Reading
from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.classical.digit_network import digit_network
from cdt_core.reading.classical.digits import Box, find_digits, pair_up, to_numerals
from cdt_core.reading.classical.face import Preprocessed, find_circle, preprocess
from cdt_core.reading.classical.hands import PolarView, find_hands
from cdt_core.weights import load_network


@dataclass(frozen=True, eq=False)
class ClassicalEvidence:
    images: Preprocessed
    digits: list[Box]
    rejected: list[Box]
    polar: PolarView


def read_classical(picture: Pixels, models: Path | None = None) -> tuple[Reading, ClassicalEvidence]:
    face = find_circle(picture)
    images = preprocess(picture, face)
    digits, rejected = find_digits(images, load_network(digit_network, "digits", models))
    numerals = to_numerals(pair_up(digits), face)
    hands, polar = find_hands(images.thickened, face, first_id=len(numerals))
    whole = sorted(numeral.value or 0 for numeral in numerals) == [*range(1, 13)] and len(hands) == 2
    caution = Concern("The paper's reader did not find 1 to 12 and two hands. It often misses them on good clocks too.")
    reading = Reading("classical", face, numerals, hands, cautions=() if whole else (caution,))
    return reading, ClassicalEvidence(images, digits, rejected, polar)
