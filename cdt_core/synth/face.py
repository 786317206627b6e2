"""The outline of a generated clock, with its tick marks and spokes."""

from dataclasses import dataclass

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import heading, rotation
from cdt_core.synth.marks import Mark, line, through
from cdt_core.synth.plan import ClockPlan

_PLACES = np.linspace(0, 12, 145)
_QUARTERS = np.arange(0, 12, 3.0)
_UNIT_CIRCLE = heading(_PLACES * 30).T  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False)
class Rim:
    """The shape that the numerals follow, whether or not it is drawn."""

    points: Floats

    def at(self, places: float | Floats) -> Floats:
        return np.stack([np.interp(places % 12, _PLACES, column) for column in self.points.T], axis=-1)


def shape_rim(plan: ClockPlan, rng: np.random.Generator) -> Rim:
    """A circle of radius 1, dented by a few harmonics and squeezed along a random axis."""
    if plan.face == "printed":
        return Rim(_UNIT_CIRCLE)
    harmonics = np.arange(2, 7)[:, None]
    waves = np.sin(harmonics * _PLACES * np.pi / 6 + rng.uniform(0, 7, (5, 1)))
    radius = 1 + (rng.normal(0, 0.025 + 0.1 * plan.mess, (5, 1)) / harmonics**1.6 * waves).sum(axis=0)
    if plan.face == "square":
        power = rng.choice([4, 8, 40])
        radius = (1 + (radius - 1) / 3) / (np.abs(_UNIT_CIRCLE) ** power).sum(axis=1) ** (1 / power)
    squeeze = rng.uniform(0.66, 0.88) if plan.face == "oval" else 1 - rng.uniform(0, 0.03 + 0.1 * plan.mess)
    turn = rotation(rng.choice([0, 90]) + rng.normal(0, 2 if plan.face == "square" else 20))
    return Rim(radius[:, None] * _UNIT_CIRCLE @ turn @ np.diag([squeeze**0.5, squeeze**-0.5]) @ turn.T)


def draw_face(plan: ClockPlan, rim: Rim, rng: np.random.Generator) -> list[Mark]:
    """One or more arcs along the rim, whose ends stray from it."""
    if plan.face in ("absent", "printed"):
        return []
    start = rng.normal(11.5, 1) if rng.random() < 0.7 else rng.uniform(0, 12)
    sweep = rng.uniform(10, 11.7) if plan.face == "open" else rng.uniform(11.9, 12.3 + 1.5 * plan.mess)
    arcs = [(start, sweep * rng.choice([-1, 1]), 1.0)]
    if plan.face == "retraced":
        arcs += [(rng.uniform(0, 12), rng.uniform(1, 12), rng.uniform(0.97, 1.09)) for _ in range(rng.integers(1, 4))]
    if plan.face == "repeated":
        outwards = 1 + np.cumsum(rng.uniform(0.035, 0.07, rng.integers(2, 5)))
        arcs += [(rng.uniform(0, 12), rng.uniform(11.8, 12.3), scale) for scale in outwards]
    marks = []
    for first, length, scale in arcs:
        along = np.linspace(0, 1, int(abs(length) * 14))
        stray = rng.normal(0, 0.01 + 0.055 * plan.mess, 2)
        reach = scale + stray[0] * along**8 + stray[1] * (1 - along) ** 12
        marks.append(Mark(rim.at(first + length * along) * reach[:, None], Part.FACE))
    if rng.random() < 0.3 * plan.mess:
        end = marks[0].points[rng.choice([0, -1])]
        flick = [end, *(end + np.cumsum(rng.normal(0, 0.05, (rng.integers(1, 3), 2)), axis=0))]
        marks.append(Mark(through(flick, rng, 0.15), Part.FACE))
    if rng.random() < 0.05 * plan.mess:
        marks += _strap_or_hanger(rim, rng)
    return marks


def draw_guides(plan: ClockPlan, rim: Rim, rng: np.random.Generator) -> list[Mark]:
    """Ticks and spokes, at the numerals as written or at the hours of an even dial."""
    places = np.arange(12.0)
    if len(plan.places) > 9 and rng.random() < 0.8:
        places = np.array(plan.places, float)
    marks = []
    if plan.ticks:
        marks += _ticks(places, rim, plan.mess, rng)
    if plan.spokes:
        inner = rng.uniform(0.45, 0.72) if rng.random() < 0.6 * plan.mess else 0.0
        spoked = _QUARTERS if rng.random() < 0.5 else places
        marks += [Mark(line(edge * inner, edge, rng), Part.SPOKE) for edge in rim.at(spoked)]
    return marks


def _ticks(places: Floats, rim: Rim, mess: float, rng: np.random.Generator) -> list[Mark]:
    inner, outer = rng.uniform(0.8, 0.95), rng.uniform(0.99, 1.08)
    style = rng.random()
    if style < 0.2:
        places = _QUARTERS
    elif style < 0.26:
        places = np.arange(0, 12, 0.25)
    marks = []
    for edge in rim.at(places + rng.normal(0, 0.08 * mess, len(places))):
        start, end = edge * np.array([[inner], [outer]]) + rng.normal(0, 0.015 * mess, (2, 2))
        marks.append(Mark(line(start, end, rng), Part.TICK))
        if rng.random() < 0.2 * mess:  # gone over again
            marks.append(Mark(line(start + rng.normal(0, 0.012, 2), end, rng), Part.TICK))
    return marks


def _strap_or_hanger(rim: Rim, rng: np.random.Generator) -> list[Mark]:
    if rng.random() < 0.5:
        return [Mark(through([rim.at(11.3), rim.at(0.0) * rng.uniform(1.15, 1.4), rim.at(0.7)], rng), Part.OTHER)]
    ends = rim.at(np.array([11.1, 0.9, 5.1, 6.9]))
    return [Mark(line(end, end * [1, rng.uniform(1.3, 1.7)], rng), Part.OTHER) for end in ends]
