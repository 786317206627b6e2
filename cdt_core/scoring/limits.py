"""Every limit that the schemes apply. A researcher passes a changed copy: `Limits(minute_tolerance=0.4)`."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Grades:
    """A measure is perfect up to `perfect`, and okay up to `okay`."""

    perfect: float
    okay: float


@dataclass(frozen=True)
class Limits:
    # Hands, in numerals of the dial as drawn.
    minute_tolerance: float = 0.55
    hour_before: float = 0.55
    hour_after: float = 0.75
    hour_after_late: float = 1.0
    # Whatever the two above say, the hour hand may run this far past where a real clock has it.
    hour_past_place: float = 0.5
    hand_close_call: float = 0.1
    # In radii. Hands from further out than this start at a numeral and not at a hub.
    hub_distance: float = 0.48
    # Two hands in a straight line are one line between numerals if it passes further than this from the centre.
    one_line_distance: float = 0.3
    # The hour hand is clearly the shorter, or the longer, beyond this ratio.
    clearly_shorter: float = 0.85

    # Spacing, with an oval face made round. On an even dial the numerals are 30° apart.
    mild_offset_deg: float = 16.0
    # A quadrant is empty though the numerals on its edges reach a little way into it.
    poor_gap_deg: float = 75.0
    poor_displacement_deg: float = 45.0
    spacing_close_call: float = 0.15
    mild_askew_deg: float = 22.0
    poor_askew_deg: float = 60.0
    outside_radius: float = 1.05
    fewest_outside: int = 3
    fewest_inverted: int = 2
    # Going round twice mends a line, and three times is perseveration. Laps that run together count as less than one.
    most_laps: float = 2.5

    # Severe disorganisation: this many kinds of dial error, or this many faulty numerals and the time wrong.
    severe_kinds: int = 3
    severe_numerals: int = 6
    # A clock needs this many numerals, or a face with a hand.
    fewest_numerals: int = 3
    # Another reading is plausible from this probability.
    plausible: float = 0.1

    # Suermann et al., section 4 and Table 1.
    vertical_tilt_deg: Grades = Grades(7.5, 15)
    horizontal_tilt_deg: Grades = Grades(20, 40)
    spacing_variation: Grades = Grades(0.295, 0.44)
    hand_angle_deg: Grades = Grades(30, 45)

    # The other scales. A closed, round face: the share drawn, short over long axis, and wobble in radii.
    contour_closure: float = 0.93
    contour_aspect: float = 0.72
    contour_wobble: float = 0.06
    # Its corners may swell by this many radii. Those of a rounded square swell by more.
    contour_squareness: float = 0.045
    moca_hub_distance: float = 0.3
    # How far 12, 3, 6 and 9 may stand from their places.
    anchor_offset_deg: float = 30.0
    # In numerals outside its window: a hand is slightly off up to the first, and far off beyond the second.
    slightly_off: float = 0.5
    far_off: float = 1.25

    def changes(self) -> dict[str, Any]:
        """Those that are not the defaults, as plain data."""
        if self == Limits():
            return {}
        defaults = asdict(Limits())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}
