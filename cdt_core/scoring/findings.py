"""Names for the kinds of error seen. They inform a clinician, and do not change a score."""

from cdt_core.clock.elements import turn_between
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.dial import measure_dial
from cdt_core.scoring.hands import measure_hands
from cdt_core.scoring.limits import Limits

_HALF_THE_DIAL_DEG = 150


def findings(reading: Reading, time: ClockTime, limits: Limits) -> tuple[str, ...]:
    dial, hands = measure_dial(reading), measure_hands(reading, time, limits)
    wrong_minute = hands.minute if hands.minute and not hands.minute.right else None
    on_spoken_number = (
        wrong_minute and 0 < time.minute <= 12 and abs(turn_between(time.minute, wrong_minute.place, 12)) <= 0.5
    )
    reversed_lengths = hands.right and (hands.length_ratio or 0) > 1 / limits.clearly_shorter
    seen = {
        f"Stimulus-bound hand: the minute hand points at the {time.minute} that was spoken.": on_spoken_number,
        "Reversed lengths: the hour hand is clearly the longer one.": reversed_lengths,
        "Perseveration: numerals are repeated or go on beyond 12.": dial.repeated or dial.beyond_twelve,
        "An empty half of the dial: the numerals keep to one side.": (
            len(reading.numerals) >= 4 and dial.widest_empty_arc >= _HALF_THE_DIAL_DEG
        ),
        "Counter-clockwise numerals.": dial.counter_clockwise,
        "Writing on the clock, such as the time in figures.": reading.writing,
    }
    return tuple(name for name, present in seen.items() if present)
