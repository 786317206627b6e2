"""The clock items of the Mini-Cog and the MoCA, in our own words. Neither is official."""

from dataclasses import dataclass

from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.dial import measure_dial
from cdt_core.scoring.dial_rules import dial_rulings
from cdt_core.scoring.hands import measure_hands
from cdt_core.scoring.limits import Limits


@dataclass(frozen=True)
class ScaleItem:
    """Higher is better. `points` is None where the item cannot be scored."""

    name: str
    points: int | None
    out_of: int
    detail: str

    def points_in_words(self) -> str:
        return "not scorable" if self.points is None else f"{self.points} of {self.out_of}"


def other_scales(reading: Reading, time: ClockTime, limits: Limits = Limits()) -> tuple[ScaleItem, ...]:
    dial, hands, face = measure_dial(reading), measure_hands(reading, time, limits), reading.face
    in_order = not dial.faulty_numerals and not dial.counter_clockwise
    well_placed = in_order and all(ruling.level != 4 for ruling in dial_rulings(reading, dial, limits))
    time_right = (
        hands.right and len(reading.hands) == 2 and hands.hub_distance <= limits.hub_distance and not hands.one_line
    )
    round_face = face.closure >= limits.contour_closure and face.aspect >= limits.contour_aspect
    contour = face.kind == "drawn" and round_face and face.wobble <= limits.contour_wobble
    shorter = (hands.length_ratio or 1) <= limits.clearly_shorter
    central = hands.hub_distance <= limits.moca_hub_distance

    def item(name: str, worth: int, checks: dict[str, bool]) -> ScaleItem:
        detail = "; ".join(f"{check}: {'yes' if held else 'no'}" for check, held in checks.items())
        return ScaleItem(name, worth * all(checks.values()), worth, f"{detail}.")

    printed = ScaleItem("MoCA contour", None, 1, "The circle was printed, not drawn.")
    return (
        item(
            "Mini-Cog clock",
            2,
            {"1 to 12 once each, clockwise": in_order, "two hands on the right numerals": time_right},
        ),
        printed if face.kind == "printed" else item("MoCA contour", 1, {"A closed, roughly round outline": contour}),
        item("MoCA numerals", 1, {"1 to 12 once each, in order and about in place": well_placed}),
        item(
            "MoCA hands",
            1,
            {"Right time": time_right, "hour hand clearly shorter": shorter, "meeting near the centre": central},
        ),
    )
