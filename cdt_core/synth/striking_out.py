"""The ways in which people cross something out."""

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import heading
from cdt_core.synth.chance import pick
from cdt_core.synth.marks import hatching, line, spiral

_STYLES = {"zigzag": 0.35, "cross": 0.25, "strokes": 0.15, "blot": 0.15, "loops": 0.1}


def striking_out(low: Floats, high: Floats, rng: np.random.Generator) -> list[Floats]:
    """Strokes over the box with these corners."""
    centre, reach = (low + high) / 2, float((high - low).max()) / 2

    def arm(bearing_deg: float) -> Floats:
        return heading(bearing_deg) * reach * rng.uniform(0.9, 1.5)

    def stroke(bearing_deg: float, scatter: float) -> Floats:
        middle = centre + rng.normal(0, scatter * reach, 2)
        return line(middle - arm(bearing_deg), middle + arm(bearing_deg), rng, 0.04)

    def zigzag(bearing_deg: float) -> Floats:
        half = heading(bearing_deg) * reach * rng.uniform(0.6, 1)
        return hatching(centre - half, centre + half, reach * rng.uniform(0.4, 1.1), rng)

    bearing_deg = rng.uniform(0, 180)
    match pick(_STYLES, rng):
        case "cross":
            return [stroke(rng.normal(45, 10), 0.1), stroke(rng.normal(135, 10), 0.1)]
        case "strokes":
            # A single one could not be told from the bar of a 7, or from a hand that runs through the numeral.
            return [stroke(bearing_deg + rng.normal(0, 7), 0.3) for _ in range(rng.integers(3, 6))]
        case "blot":
            return [zigzag(bearing_deg), zigzag(bearing_deg + rng.uniform(0, 90))]
        case "loops":
            return [spiral(centre + rng.normal(0, 0.2 * reach, 2), reach, rng.uniform(3, 6), rng, inward=0.8)]
    return [zigzag(bearing_deg)]
