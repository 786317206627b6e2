"""What is on the paper. A Reading knows nothing of the time asked for, or of any scale."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.corrections import Correction, PutFace, PutHand, PutNumeral, Remove, target_of
from cdt_core.clock.elements import Face, Hand, Numeral, Point, is_whole_dial, neighbours_of, turn_between
from cdt_core.clock.pointing import place_pointed_at
from cdt_core.clock.statements import Doubt, Note, numerals_in

# Neighbours further apart than this leave no one gap between them.
_MAX_GAP_DEG = 110


@dataclass(frozen=True)
class Rim:
    """The line of the face.

    `laps` is how many times it goes round, with a printed circle as one. `squareness_radii` is how far it swells at
    four corners: 0 on a circle or an oval, and about 0.15 on a square. `other_ink_laps` are further rings in another
    colour, as an examiner's may be.
    """

    laps: float = 1.0
    squareness_radii: float = 0.0
    other_ink_laps: float = 0.0


@dataclass(frozen=True)
class Reading:
    """Numerals and hands share one series of ids. `mm_per_pixel` is None unless the file gave a true resolution."""

    reader: str
    face: Face
    numerals: tuple[Numeral, ...] = ()
    hands: tuple[Hand, ...] = ()
    spokes: bool = False
    writing: bool = False
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    mm_per_pixel: float | None = None
    rim: Rim = Rim()
    crossing_out: bool = False

    def corrected(self, corrections: Iterable[Correction]) -> "Reading":
        """A new reading. Doubts about a corrected numeral or hand are settled, and so dropped."""
        face = self.face
        numerals = {numeral.id: numeral for numeral in self.numerals}
        hands = {hand.id: hand for hand in self.hands}
        last_by_target = {}
        for correction in corrections:
            last_by_target[target_of(correction)] = correction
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
        doubts = tuple(filter(None, (_left_of(doubt, last_by_target, face) for doubt in self.doubts)))
        return replace(self, face=face, numerals=tuple(numerals.values()), hands=tuple(hands.values()), doubts=doubts)

    def unused_id(self) -> int:
        """An id that no numeral or hand has, here or in another plausible reading."""
        used = [numeral.id for numeral in self.numerals] + [hand.id for hand in self.hands]
        for doubt in self.doubts:
            used += [target_of(change) or 0 for change in doubt.changes]
        return 1 + max(used, default=0)

    def clockwise(self) -> list[Numeral]:
        """The numerals in their order round the face, from 12 o'clock."""
        return sorted(self.numerals, key=lambda numeral: self.face.angle_of(numeral.centre))

    def points_at(self, hand: Hand) -> float:
        """The place on the dial as drawn, over 0 and up to 12."""
        return place_pointed_at(hand, self.numerals, self.face.radius)

    def gap_for(self, value: int) -> Point:
        """Where a numeral would be written in: midway between its neighbours, or at its place on an even dial."""
        beside = [numeral for numeral in self.numerals if numeral.value in neighbours_of(value)]
        if len(beside) != 2 or beside[0].value == beside[1].value:
            return self.face.home_of(value)
        first, second = beside[0].centre, beside[1].centre
        centre = self.face.centre
        if abs(turn_between(centre.bearing_to(first), centre.bearing_to(second))) > _MAX_GAP_DEG:
            return self.face.home_of(value)
        reach = (centre.distance_to(first) + centre.distance_to(second)) / 2
        return centre.towards(Point((first.x + second.x) / 2, (first.y + second.y) / 2), reach)

    @property
    def has_whole_dial(self) -> bool:
        return is_whole_dial(self.numerals)

    @property
    def no_attempt(self) -> bool:
        """Whether a clinician, and no reader, says that nothing was drawn."""
        return any(note.code == NoteCode.NO_ATTEMPT for note in self.notes)


def _left_of(doubt: Doubt, corrections: dict[int | None, Correction], face: Face) -> Doubt | None:
    """Another reading of several marks stands for the rest of them, if the corrected ones bear it out."""
    if corrections.keys().isdisjoint(map(target_of, doubt.changes)):
        return doubt
    if doubt.code != DoubtCode.OTHER_NUMERALS:
        return None
    marks, changes = [], []
    for index, change in enumerate(doubt.changes):
        correction = corrections.get(target_of(change))
        if correction is None:
            read = numerals_in(doubt.values, "read")[index]
            marks.append((doubt.spots[index], read, _value_put(change)))
            changes.append(change)
        elif _value_put(correction) != _value_put(change):
            return None
    return other_numerals_doubt(face, marks, tuple(changes), doubt.probability) if changes else None


def _value_put(change: Correction) -> int | None:
    """0 for a mark that is removed."""
    return change.numeral.value if isinstance(change, PutNumeral) else 0


def other_numerals_doubt(
    face: Face, marks: list[tuple[Point, int | None, int | None]], changes: tuple[Correction, ...], probability: float
) -> Doubt:
    """A mark is a spot, the value read there and the other value. 0 is no numeral, and None an illegible one."""
    spots, read, other = zip(*marks, strict=True)
    values = {
        "read": read,
        "other": other,
        "near_hours": tuple(map(face.hour_of, spots)),
        "middle_spots": tuple(index for index, spot in enumerate(spots) if face.has_in_the_middle(spot)),
    }
    return Doubt(DoubtCode.OTHER_NUMERALS, values, spots=spots, probability=probability, changes=changes)
