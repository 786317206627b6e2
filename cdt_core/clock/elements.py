"""The things on a clock, in page coordinates: pixels of the clock's own crop, with y downwards."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

SHEET_SIZE = 768
HOURS = range(1, 13)
DEGREES_PER_NUMERAL = 30.0
# How far out numerals usually stand, in radii.
NUMERAL_RING = 0.8
# This near the centre, a mark's o'clock would send a person to the wrong place.
_MIDDLE_RADII = 0.25
_MIN_SURE_CONFIDENCE = 0.85


@dataclass(frozen=True)
class Point:
    x: float
    y: float

    def distance_to(self, other: "Point") -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def towards(self, other: "Point", distance: float) -> "Point":
        share = distance / (self.distance_to(other) or 1)
        return Point(self.x + share * (other.x - self.x), self.y + share * (other.y - self.y))

    def moved(self, bearing_deg: float, distance: float) -> "Point":
        angle = math.radians(bearing_deg)
        return Point(self.x + distance * math.sin(angle), self.y - distance * math.cos(angle))

    def bearing_to(self, other: "Point") -> float:
        """Degrees clockwise from 12."""
        return math.degrees(math.atan2(other.x - self.x, self.y - other.y)) % 360


ORIGIN = Point(0.0, 0.0)


def turn_between(start: float, end: float, full: float = 360) -> float:
    """The shorter way round from `start` to `end`; clockwise is positive."""
    return (end - start + full / 2) % full - full / 2


def neighbours_of(value: int) -> tuple[int, int]:
    """The numerals before and after it on a dial.

    >>> neighbours_of(12)
    (11, 1)
    """
    return (value - 2) % 12 + 1, value % 12 + 1


def nearest_hour(angle_deg: float) -> int:
    """The o'clock nearest to this bearing, for telling a person where to look."""
    return round(angle_deg / DEGREES_PER_NUMERAL) % 12 or 12


@dataclass(frozen=True)
class Face:
    """An ellipse with the area of a circle of `radius`.

    `aspect` is its short axis over its long one, which points `tilt_deg` from 12. `closure` is the
    share of the way round that is drawn, and `wobble` the line's distance from the ellipse, in radii.
    """

    centre: Point
    radius: float
    kind: Literal["drawn", "printed", "absent"] = "drawn"
    aspect: float = 1.0
    tilt_deg: float = 0.0
    closure: float = 1.0
    wobble: float = 0.0

    @classmethod
    def of_ellipse(cls, centre: Point, across: float, along: float, tilt_deg: float) -> "Face":
        """From an ellipse as OpenCV fits it: its width, its height, and how far clockwise it is turned."""
        long_axis_deg = tilt_deg if along >= across else tilt_deg + 90
        aspect = min(across, along) / max(across, along)
        return cls(centre, math.sqrt(across * along) / 2, aspect=aspect, tilt_deg=long_axis_deg % 180)

    def to_dial(self, point: Point) -> Point:
        """In radii from the centre."""
        return Point((point.x - self.centre.x) / self.radius, (point.y - self.centre.y) / self.radius)

    def to_round_dial(self, point: Point) -> Point:
        """Dial coordinates with an oval face squeezed back into a circle."""
        return self._stretched(self.to_dial(point), math.sqrt(self.aspect))

    def angle_of(self, point: Point) -> float:
        """Degrees clockwise from 12, with an oval face made round."""
        return ORIGIN.bearing_to(self.to_round_dial(point))

    def offset_of(self, point: Point, place: float) -> float:
        """Degrees clockwise from that place on an even dial."""
        return turn_between(DEGREES_PER_NUMERAL * place, self.angle_of(point))

    def hour_of(self, point: Point) -> int:
        return nearest_hour(self.angle_of(point))

    def has_in_the_middle(self, point: Point) -> bool:
        return ORIGIN.distance_to(self.to_round_dial(point)) < _MIDDLE_RADII

    def home_of(self, place: float, reach_radii: float = NUMERAL_RING) -> Point:
        """Where a numeral would stand on an even dial, which is oval if the face is."""
        on_a_circle = ORIGIN.moved(DEGREES_PER_NUMERAL * place, reach_radii * self.radius)
        on_the_oval = self._stretched(on_a_circle, 1 / math.sqrt(self.aspect))
        return Point(self.centre.x + on_the_oval.x, self.centre.y + on_the_oval.y)

    def _stretched(self, offset: Point, factor: float) -> Point:
        """By `factor` along the long axis, and by its inverse across."""
        sin, cos = math.sin(math.radians(self.tilt_deg)), math.cos(math.radians(self.tilt_deg))
        along = (offset.x * sin - offset.y * cos) * factor
        across = (offset.x * cos + offset.y * sin) / factor
        return Point(along * sin + across * cos, across * sin - along * cos)


@dataclass(frozen=True)
class Alternative:
    value: int | None
    probability: float


@dataclass(frozen=True)
class Numeral:
    """`value` is None if illegible. `alternatives` rank what its shape alone says, best first."""

    id: int
    value: int | None
    centre: Point
    width: float
    height: float
    confidence: float = 1.0
    alternatives: tuple[Alternative, ...] = ()
    inverted: bool = False

    @property
    def value_by_shape(self) -> int | None:
        return self.alternatives[0].value if self.alternatives else self.value

    @property
    def is_settled(self) -> bool:
        """Whether a person, and no reader, gave its value."""
        return self.confidence == 1 and not self.alternatives

    def shape_probability(self, value: int | None) -> float:
        """Of that value, by its shape alone. 0 for one that is not among its alternatives."""
        alternatives = self.alternatives or (Alternative(self.value, self.confidence),)
        return next((one.probability for one in alternatives if one.value == value), 0.0)

    @property
    def overruled(self) -> bool:
        """Whether its place on the dial changed what its shape said."""
        return self.value_by_shape != self.value

    @property
    def doubtful(self) -> bool:
        return self.overruled or self.confidence < _MIN_SURE_CONFIDENCE

    @property
    def corners(self) -> tuple[Point, Point]:
        """Its box's top left and bottom right."""
        x, y = self.centre.x, self.centre.y
        return Point(x - self.width / 2, y - self.height / 2), Point(x + self.width / 2, y + self.height / 2)

    @property
    def label(self) -> str:
        return "?" if self.value is None else str(self.value)


@dataclass(frozen=True)
class Hand:
    id: int
    base: Point
    tip: Point
    confidence: float = 1.0

    @property
    def length(self) -> float:
        return self.base.distance_to(self.tip)

    @property
    def angle(self) -> float:
        return self.base.bearing_to(self.tip)


def is_whole_dial(numerals: Iterable[Numeral]) -> bool:
    """Whether they are 1 to 12, once each."""
    return sorted(numeral.value or 0 for numeral in numerals) == list(HOURS)
