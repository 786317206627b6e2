"""The generated sketches that anyone may look at, by the name that a link gives each."""

from functools import cache

from cdt_core.review.sketchbook import Sketch
from cdt_core.synth.samples import sample
from cdt_core.synth.sketches import SKETCHES, sample_sketch

# A clock's name is its score.
SAMPLE_TITLES = {
    "1": "flawless clock",
    "2": "clock with uneven spacing",
    "3": "clock with its minute hand on the 10",
    "4": "clock with crowded numerals",
    "5": "clock in severe disorder",
    "6": "circle with the word “clock”",
    **{name: name for name in SKETCHES},
}
FIRST_SAMPLE = "3"


@cache
def sample_named(name: str) -> Sketch:
    """Always the same object, since results are kept by it."""
    drawing = sample_sketch(name) if name in SKETCHES else sample(int(name))
    return Sketch(f"A generated {SAMPLE_TITLES[name]}, with simulated times", drawing, sample=name)
