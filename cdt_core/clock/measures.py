"""Everything that the schemes and scales judge, measured once from a reading.

A place is a position on the dial in numerals: 3 is at the 3, and 10.5 midway between the 10 and the 11.
"""

from dataclasses import dataclass

from cdt_core.clock.elements import Face, Hand, Numeral, Point, turn_between
from cdt_core.clock.reading import Rim
from cdt_core.clock.time import ClockTime

_MIN_LAPS_OF_A_CIRCLE = 0.5
_DECIMALS = 3


@dataclass(frozen=True)
class Spacing:
    """With an oval face made round. A gap across omitted numerals is shared among its steps.

    `max_offset_deg` is the furthest that a numeral lies from its place on an upright, even dial, and
    `max_displacement_deg` the same once the whole dial's turn, `turn_deg`, is allowed for.
    """

    max_offset_deg: float
    max_displacement_deg: float
    widest_gap_deg: float
    turn_deg: float


@dataclass(frozen=True)
class DialMeasures:
    """`repeated` has a value once for each time too many. `spacing` needs four numerals, in order.

    `surplus` are the numerals that are illegible, beyond 12 or one of a repeated value. `misplaced` lie further
    from their own place than an even dial allows.
    """

    count: int
    omitted: tuple[int, ...]
    repeated: tuple[int, ...]
    beyond_twelve: tuple[int, ...]
    illegible_count: int
    surplus: tuple[Numeral, ...]
    out_of_order: tuple[Numeral, ...]
    misplaced: tuple[Numeral, ...]
    outside: tuple[Numeral, ...]
    inverted: tuple[Numeral, ...]
    counter_clockwise: bool
    spacing: Spacing | None
    widest_empty_arc_deg: float
    empty_arc_middle_deg: float

    @property
    def legible_count(self) -> int:
        return self.count - self.illegible_count

    @property
    def faulty_count(self) -> int:
        """A wrong numeral in the place of an omitted one is one fault, not two."""
        surplus_count = len(self.repeated) + len(self.beyond_twelve) + self.illegible_count
        return max(len(self.omitted), surplus_count) + len(self.out_of_order)


@dataclass(frozen=True)
class Window:
    """The places that are right for a hand: from `before` short of `target` to `after` past it."""

    target: float
    before: float
    after: float

    def margin(self, place: float) -> float:
        """How far inside the window, in numerals. Negative outside."""
        offset = turn_between(self.target, place, 12)
        return min(offset + self.before, self.after - offset)


@dataclass(frozen=True)
class Aim:
    """A hand in the role of the hour or the minute hand, and the `place` at which it points."""

    hand: Hand
    place: float
    window: Window
    length_radii: float

    @property
    def error_numerals(self) -> float:
        """Clockwise of its target is positive."""
        return turn_between(self.window.target, self.place, 12)

    @property
    def margin_numerals(self) -> float:
        return self.window.margin(self.place)

    @property
    def right(self) -> bool:
        return self.margin_numerals >= 0


@dataclass(frozen=True)
class HandMeasures:
    """`hub_offset_radii` is how far from the centre the hands start. `one_line` joins two numerals with no hub."""

    hour_window: Window
    minute_window: Window
    hour: Aim | None
    minute: Aim | None
    extra: tuple[Hand, ...]
    hub_offset_radii: float
    one_line: bool

    @property
    def aims(self) -> list[Aim]:
        return [aim for aim in (self.hour, self.minute) if aim]

    @property
    def count(self) -> int:
        return len(self.aims) + len(self.extra)

    @property
    def right(self) -> bool:
        return len(self.aims) == 2 and all(aim.right for aim in self.aims)

    def start_at_a_hub(self, max_offset_radii: float) -> bool:
        return self.hub_offset_radii <= max_offset_radii and not self.one_line

    @property
    def length_ratio(self) -> float | None:
        """The hour hand's length over the minute hand's."""
        if self.hour is None or self.minute is None:
            return None
        return self.hour.length_radii / max(self.minute.length_radii, 1e-9)


@dataclass(frozen=True)
class SuermannMeasures:
    """Those of Suermann et al., section 4. Each is None when there is too little to measure.

    The lines run from the topmost to the bottommost numeral, and from the leftmost to the rightmost.
    """

    in_box_count: int
    vertical_line: tuple[Point, Point] | None
    horizontal_line: tuple[Point, Point] | None
    vertical_tilt_deg: float | None
    horizontal_tilt_deg: float | None
    spacing_variation: float | None
    hand_errors_deg: tuple[float, float] | None


@dataclass(frozen=True)
class Measures:
    """`diameter_mm` is None unless the file gave a resolution that can be trusted."""

    time: ClockTime
    face: Face
    diameter_mm: float | None
    dial: DialMeasures
    hands: HandMeasures
    suermann: SuermannMeasures
    spokes: bool
    writing: bool
    rim: Rim
    crossing_out: bool

    @property
    def drawn_laps(self) -> float | None:
        """How many times the patient's own line goes round the face. None if they drew no circle."""
        if self.face.kind == "printed":
            return self.rim.laps - 1 if self.rim.laps - 1 >= _MIN_LAPS_OF_A_CIRCLE else None
        return self.rim.laps if self.face.kind == "drawn" else None

    def as_numbers(self) -> dict[str, float | None]:
        """The `measures` of `cdt score --json`. Programs rely on these names: add to them, never change them."""
        dial, hands, spacing = self.dial, self.hands, self.dial.spacing
        face = None if self.face.kind == "absent" else self.face
        is_drawn = self.face.kind == "drawn"
        numbers = {
            "numeral_count": dial.count,
            "omitted_count": len(dial.omitted),
            "repeated_count": len(dial.repeated),
            "beyond_twelve_count": len(dial.beyond_twelve),
            "illegible_count": dial.illegible_count,
            "out_of_order_count": len(dial.out_of_order),
            "misplaced_count": len(dial.misplaced),
            "outside_count": len(dial.outside),
            "inverted_count": len(dial.inverted),
            "max_offset_deg": spacing.max_offset_deg if spacing else None,
            "max_displacement_deg": spacing.max_displacement_deg if spacing else None,
            "widest_gap_deg": spacing.widest_gap_deg if spacing else None,
            "dial_turn_deg": spacing.turn_deg if spacing else None,
            "widest_empty_arc_deg": dial.widest_empty_arc_deg,
            "spacing_variation": self.suermann.spacing_variation,
            "hand_count": hands.count,
            "hour_error_numerals": hands.hour.error_numerals if hands.hour else None,
            "minute_error_numerals": hands.minute.error_numerals if hands.minute else None,
            "hour_length_radii": hands.hour.length_radii if hands.hour else None,
            "minute_length_radii": hands.minute.length_radii if hands.minute else None,
            "hub_offset_radii": hands.hub_offset_radii if hands.count else None,
            "face_closure": face.closure if face else None,
            "face_aspect": face.aspect if face else None,
            "face_wobble_radii": face.wobble if face else None,
            "face_diameter_mm": self.diameter_mm,
            "face_laps": self.drawn_laps,
            "face_squareness_radii": self.rim.squareness_radii if is_drawn else None,
        }
        return {name: None if value is None else round(value, _DECIMALS) for name, value in numbers.items()}
