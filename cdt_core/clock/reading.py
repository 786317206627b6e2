"""What is on the paper. A Reading knows nothing of the time asked for, or of any scale."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cdt_core.clock.corrections import Correction, PutFace, PutHand, PutNumeral, Remove, target_of
from cdt_core.clock.elements import Face, Hand, Numeral, Point, turn_between


@dataclass(frozen=True)
class Concern:
    """A reason for a person to look, and the spot to look at. `of_the_page` holds whichever reader is used."""

    text: str
    spot: Point | None = None
    of_the_page: bool = False


@dataclass(frozen=True)
class Doubt:
    """Another plausible reading: this one with `changes` made."""

    concern: Concern
    probability: float
    changes: tuple[Correction, ...]


@dataclass(frozen=True)
class Reading:
    """Numerals and hands share one series of ids.

    `cautions` always call for review; `doubts` do when they would change pass or fail; `notes` never do.
    """

    reader: str
    face: Face
    numerals: tuple[Numeral, ...] = ()
    hands: tuple[Hand, ...] = ()
    spokes: bool = False
    writing: bool = False
    doubts: tuple[Doubt, ...] = ()
    cautions: tuple[Concern, ...] = ()
    notes: tuple[str, ...] = ()

    def corrected(self, corrections: Iterable[Correction]) -> "Reading":
        """A new reading. Doubts about a corrected numeral or hand are settled, and so dropped."""
        face, touched = self.face, set()
        numerals, hands = {n.id: n for n in self.numerals}, {h.id: h for h in self.hands}
        for correction in corrections:
            touched.add(target_of(correction))
            match correction:
                case PutNumeral():
                    numerals[correction.numeral.id] = correction.numeral
                case PutHand():
                    hands[correction.hand.id] = correction.hand
                case PutFace():
                    face = correction.face
                case Remove():
                    numerals.pop(correction.id, None)
                    hands.pop(correction.id, None)
        doubts = tuple(doubt for doubt in self.doubts if touched.isdisjoint(map(target_of, doubt.changes)))
        return replace(self, face=face, numerals=tuple(numerals.values()), hands=tuple(hands.values()), doubts=doubts)

    def unused_id(self) -> int:
        doubted = [target_of(change) or 0 for doubt in self.doubts for change in doubt.changes]
        return 1 + max([0, *doubted, *(n.id for n in self.numerals), *(h.id for h in self.hands)])

    def clockwise(self) -> list[Numeral]:
        """The numerals in their order round the face, from 12 o'clock."""
        return sorted(self.numerals, key=lambda numeral: self.face.angle_of(numeral.centre))

    def points_at(self, hand: Hand) -> float:
        """The place on the dial as drawn, over 0 and up to 12, between the numerals either side of the hand."""
        sights = [
            (turn_between(hand.angle, hand.base.bearing_to(numeral.centre)), numeral.value)
            for numeral in self.numerals
            if numeral.value and hand.base.distance_to(numeral.centre) > 0.25 * self.face.radius
        ]
        before = max((sight for sight in sights if sight[0] <= 0), default=(-360.0, 0))
        after = min((sight for sight in sights if sight[0] > 0), default=(360.0, 0))
        (left, left_value), (right, right_value) = before, after
        step = turn_between(left_value, right_value, 12)
        nearest, nearest_value = min(before, after, key=lambda sight: abs(sight[0]))
        if right - left <= 135 and (abs(step) == 1 or 10 * abs(step) < right - left < 60 * abs(step)):
            place = left_value + step * -left / (right - left)
        elif abs(nearest) <= 45:
            place = nearest_value - nearest / 30
        else:
            place = hand.angle / 30
        return round(place % 12, 2) or 12.0
