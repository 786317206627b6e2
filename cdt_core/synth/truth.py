"""A generated clock as a perfect reader would read it, so that the rules can score it."""

from dataclasses import replace

import cv2
import numpy as np

from cdt_core.clock.elements import Face, Hand, Numeral, Point, turn_between
from cdt_core.clock.reading import Reading, Rim
from cdt_core.synth.clock import SynthClock

_INVERTED_FROM_DEG = 120
# The generator goes round a repeated face at least this often.
_REPEATED_LAPS = 3.0


def true_reading(clock: SynthClock) -> Reading:
    """In dial units.

    >>> from cdt_core.synth.clock import generate
    >>> from cdt_core.synth.plan import ClockPlan
    >>> true_reading(generate(ClockPlan(), seed=1)).has_whole_dial
    True
    """
    numerals: list[Numeral] = []
    for numeral in clock.numerals:
        centre = Point(*((numeral.low + numeral.high) / 2).tolist())
        width, height = (numeral.high - numeral.low).tolist()
        inverted = abs(turn_between(0, numeral.turn)) >= _INVERTED_FROM_DEG
        numerals.append(Numeral(len(numerals) + 1, numeral.value, centre, width, height, inverted=inverted))
    hands = [
        Hand(number, Point(*hand.base.tolist()), Point(*hand.tip.tolist()))
        for number, hand in enumerate(clock.hands, len(numerals) + 1)
    ]
    plan = clock.plan
    return Reading(
        "truth",
        _face(clock),
        tuple(numerals),
        tuple(hands),
        spokes=plan.spokes,
        writing=bool(plan.writing),
        rim=Rim(laps=_REPEATED_LAPS if plan.face == "repeated" else 1.0),
    )


def _face(clock: SynthClock) -> Face:
    centre, (across, along), tilt_deg = cv2.fitEllipseDirect(clock.rim.points.astype(np.float32))
    style = clock.plan.face
    face = Face.of_ellipse(Point(*centre), across, along, tilt_deg)
    return replace(face, kind=style) if style in ("printed", "absent") else face
