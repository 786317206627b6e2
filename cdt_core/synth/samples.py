"""The dashboard's samples: one generated clock for each score."""

from dataclasses import replace

from cdt_core.drawing.drawing import Drawing
from cdt_core.synth.clock import generate
from cdt_core.synth.plan import FAULTS, ClockPlan

# The rubric's score at 11:10: what the clock shows, and its fault.
SAMPLES = {
    1: ("Flawless", "none"),
    2: ("Uneven spacing", "uneven"),
    3: ("Minute hand on the 10", "minute_on_ten"),
    4: ("Numerals crowded", "crowded"),
    5: ("Severe disorganisation", "severe"),
    6: ("A word", "word"),
}


def sample(score: int) -> Drawing:
    """Its times are made up too, and its device says "generated" so that they are never taken for a person's."""
    plan = FAULTS[SAMPLES[score][1]][1](ClockPlan())
    return generate(replace(plan, mess=0.09), seed=score).strokes(seed=score)
