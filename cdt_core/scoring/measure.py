"""From a reading to its measures. Every scheme and scale starts from these, and none looks at the reading."""

from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure_dial import measure_dial
from cdt_core.scoring.measure_hands import measure_hands
from cdt_core.scoring.measure_suermann import measure_suermann


def measure(reading: Reading, time: ClockTime, limits: Limits) -> Measures:
    """`limits` decide which hand plays which role, and which numerals count as misplaced or outside."""
    diameter_mm = None
    if reading.mm_per_pixel and reading.face.kind != "absent":
        diameter_mm = 2 * reading.face.radius * reading.mm_per_pixel
    return Measures(
        time=time,
        face=reading.face,
        diameter_mm=diameter_mm,
        dial=measure_dial(reading, limits),
        hands=measure_hands(reading, time, limits),
        suermann=measure_suermann(reading, time),
        spokes=reading.spokes,
        writing=reading.writing,
        rim=reading.rim,
        crossing_out=reading.crossing_out,
    )
