"""Augmenting sketches as vectors, before they are cut into stages."""

from dataclasses import replace

import numpy as np

from cdt_core.drawing.traces import Traces


def distort(traces: Traces, rng: np.random.Generator, strength: float = 1.0) -> Traces:
    """Mirror, turn, shear, stretch and bend each sketch, and nudge each stroke."""
    centre, side = traces.box
    count, owner = len(side), traces.sketch
    points = (traces.points - centre[owner]) / side[owner, None]
    turn = rng.normal(0, 0.12 * strength, count)
    matrix = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]).transpose(2, 0, 1)
    matrix += rng.normal(0, 0.09 * strength, (count, 2, 2))
    matrix[:, :, 0] *= rng.choice([-1, 1], (count, 1))
    points = np.einsum("ni,nij->nj", points, matrix[owner])
    waves, phases = rng.normal(0, 3.5, (count, 2, 2)), rng.uniform(0, 2 * np.pi, (count, 2))
    points += 0.035 * strength * np.sin(np.einsum("ni,nij->nj", points, waves[owner]) + phases[owner])
    stroke = traces.stroke_numbers
    points += rng.normal(0, 0.01 * strength, (stroke[-1] + 1, 2))[stroke]
    return replace(traces, points=points)
