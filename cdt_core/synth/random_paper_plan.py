"""The mix of paper clocks that the reader is trained on, beside the tablet clocks of `random_plan`."""

import numpy as np

from cdt_core.synth.chance import pick
from cdt_core.synth.layouts import Spot, random_layout
from cdt_core.synth.plan import ClockPlan, Clutter, FaceStyle, PaperStyle, Script
from cdt_core.synth.random_plan import (
    NEIGHBOUR_TWICE_SHARE,
    SCRAMBLED_VALUES,
    hands_start,
    partly_illegible,
    with_a_neighbour_twice,
)

MAX_VALUE = 60
_FACES: dict[FaceStyle, float] = {
    "round": 0.33, "oval": 0.14, "square": 0.02, "open": 0.04, "retraced": 0.07, "repeated": 0.02, "printed": 0.33,
    "absent": 0.05,
}  # fmt: skip
# The share of clocks that have each kind.
_CLUTTER: dict[Clutter, float] = {
    "word": 0.13, "caption": 0.1, "units": 0.025, "crossing_out": 0.22, "tally": 0.07, "minute_ticks": 0.05,
    "dashes": 0.07, "smiley": 0.025, "ringed_numerals": 0.07, "doodle": 0.1, "blob": 0.12, "inner_ring": 0.03,
    "stray_line": 0.07,
}  # fmt: skip
_SCRIPTS: dict[Script, float] = {"western": 0.975, "arabic": 0.015, "chinese": 0.01}
_HAND_COUNTS = {0: 0.14, 1: 0.11, 2: 0.68, 3: 0.05, 4: 0.02}
_OMISSIONS = {0: 0.73, 0.12: 0.17, 0.5: 0.05, 1: 0.05}
_NUMERAL_HEIGHTS = (0.065, 0.33)
_TREMOR_SHARE = 0.14
_NUMERAL_ON_A_HAND_SHARE = 0.12


def random_paper_plan(rng: np.random.Generator, scrambled: float = 0.6) -> ClockPlan:
    """A share `scrambled` of dials have their values at random, so that position cannot tell a value."""
    layout = random_layout(rng)
    missing_share = pick(_OMISSIONS, rng)
    spots = [spot for spot in layout.spots if rng.random() >= missing_share]
    hands = _hands(rng)
    if hands and rng.random() < _NUMERAL_ON_A_HAND_SHARE:
        spots.append(Spot(int(rng.integers(1, 13)), rng.choice(hands) + rng.normal(0, 0.3), rng.uniform(0.25, 0.62)))
    values: list[int | None] = [spot.value for spot in spots]
    if rng.random() < scrambled:
        values = [_any_value(beyond_twelve=spot.value > 12, rng=rng) for spot in spots]
    elif rng.random() < NEIGHBOUR_TWICE_SHARE:
        values = with_a_neighbour_twice(values, rng)
    if rng.random() < 0.05:
        values = partly_illegible(values, rng)
    tallest = np.clip(layout.max_height, 0.08, _NUMERAL_HEIGHTS[1])
    height = float(np.exp(rng.uniform(np.log(_NUMERAL_HEIGHTS[0]), np.log(tallest))))
    roman = rng.random() < 0.03
    style = PaperStyle(
        numeral_height=height,
        reaches=tuple(spot.reach for spot in spots),
        inset=rng.triangular(-0.05, 0.02, 0.22),
        clutter=tuple(kind for kind, share in _CLUTTER.items() if rng.random() < share),
        tremor=min(rng.uniform(0.004, 0.022), 0.11 * height) if rng.random() < _TREMOR_SHARE else 0.0,
        script=pick(_SCRIPTS, rng),
    )
    return ClockPlan(
        values=tuple(values),
        places=tuple(spot.place for spot in spots),
        hands=hands,
        hands_start=hands_start(rng, numeral_share=0.6),
        face=pick(_FACES, rng),
        roman=roman,
        turned_with_rim=rng.random() < 0.1,
        ticks=rng.random() < (0.15 if spots else 0.6),
        spokes=rng.random() < 0.05,
        writing=f"{rng.integers(1, 13)}:{rng.integers(10, 60)}" if rng.random() < 0.03 else "",
        scribbles=int(rng.random() < 0.03),
        mess=float(rng.triangular(0.12, 0.55, 1)),
        paper=style,
    )


def _any_value(beyond_twelve: bool, rng: np.random.Generator) -> int:
    """High values stay as rare as the layouts make them, and favour the hours to 24 and the five-minute marks."""
    if not beyond_twelve:
        return int(rng.choice(SCRAMBLED_VALUES))
    return int(rng.choice([*range(13, MAX_VALUE + 1), *range(13, 25), *range(13, 17), *range(15, MAX_VALUE + 1, 5)]))


def _hands(rng: np.random.Generator) -> tuple[float, ...]:
    count = pick(_HAND_COUNTS, rng)
    places = rng.uniform(0, 12, max(_HAND_COUNTS))
    pairing = rng.random()
    if pairing < 0.18:  # side by side, as for "ten past eleven" with both hands by the 11
        places[1] = places[0] + rng.choice([-1, 1]) * rng.uniform(0.15, 1.1)
    elif pairing < 0.26:  # opposed
        places[1] = places[0] + rng.normal(6, 0.2)
    return tuple(places[:count])
