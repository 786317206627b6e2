"""The yes-or-no facts about a clock that the other scales are written in."""

from dataclasses import dataclass

from cdt_core.clock.assessment import ScaleItem
from cdt_core.clock.codes import CriterionCode
from cdt_core.clock.measures import Measures
from cdt_core.scoring.dial_rules import dial_rulings
from cdt_core.scoring.findings import HALF_THE_DIAL_DEG
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.ruling import Level

ANCHORS = (12, 3, 6, 9)


@dataclass(frozen=True)
class Traits:
    """Of the face, the numerals and the hands. `slightly_off` and `far_off` are of the worse hand."""

    face_printed: bool
    face_present: bool
    closed_and_round: bool

    has_numerals: bool
    each_once: bool
    in_order: bool
    counter_clockwise: bool
    evenly_placed: bool
    grossly_misplaced: bool
    anchors_in_place: bool
    all_inside: bool
    all_outside: bool

    hand_count: int
    right_hand_count: int
    slightly_off: bool
    far_off: bool
    hour_hand_shorter: bool
    hub_central: bool

    @property
    def time_right(self) -> bool:
        return self.hand_count == self.right_hand_count == 2

    def item(self, code: str, points: int, out_of: int, *grounds: str) -> ScaleItem:
        """`grounds` name the traits on which the points rest."""
        return ScaleItem(code, points, out_of, {name: getattr(self, name) for name in grounds})

    def face_item(self, code: str, points: int, out_of: int) -> ScaleItem:
        """A printed circle is not the patient's work, and cannot be scored."""
        return (
            ScaleItem(code, None, out_of) if self.face_printed else self.item(code, points, out_of, "closed_and_round")
        )


def traits_of(measures: Measures, limits: Limits) -> Traits:
    face, dial, hands = measures.face, measures.dial, measures.hands
    levels = {one.criterion.code: one.level for one in dial_rulings(measures, limits)}
    placing = max(levels[CriterionCode.SPACING], levels[CriterionCode.TWELVE_AT_THE_TOP])
    is_round = face.aspect >= limits.contour_aspect and face.wobble <= limits.contour_wobble
    has_corners = measures.rim.squareness_radii > limits.contour_squareness
    is_closed = face.kind == "drawn" and face.closure >= limits.contour_closure
    from_a_hub = hands.start_at_a_hub(limits.hub_distance)
    miss_numerals = max([0.0, *(-aim.margin_numerals for aim in hands.aims)])
    return Traits(
        face_printed=face.kind == "printed",
        face_present=face.kind != "absent",
        closed_and_round=is_closed and is_round and not has_corners,
        has_numerals=dial.legible_count >= limits.fewest_numerals,
        each_once=not dial.omitted and not dial.surplus,
        in_order=not dial.out_of_order and not dial.counter_clockwise,
        counter_clockwise=dial.counter_clockwise,
        evenly_placed=dial.spacing is not None and placing == Level.FLAWLESS,
        grossly_misplaced=placing >= Level.MODERATE or dial.widest_empty_arc_deg >= HALF_THE_DIAL_DEG,
        anchors_in_place=_anchors_in_place(measures, limits),
        all_inside=len(dial.outside) < limits.fewest_outside,
        all_outside=dial.count - len(dial.outside) < limits.fewest_outside <= len(dial.outside),
        hand_count=hands.count,
        right_hand_count=sum(aim.right for aim in hands.aims) if from_a_hub else 0,
        slightly_off=from_a_hub and 0 < miss_numerals <= limits.slightly_off,
        far_off=not from_a_hub or miss_numerals > limits.far_off,
        hour_hand_shorter=hands.length_ratio is not None and hands.length_ratio <= limits.clearly_shorter,
        hub_central=hands.hub_offset_radii <= limits.moca_hub_distance,
    )


def _anchors_in_place(measures: Measures, limits: Limits) -> bool:
    if set(ANCHORS) & set(measures.dial.omitted):
        return False
    anchors = [numeral for numeral in measures.dial.misplaced if numeral.value in ANCHORS]
    return all(abs(measures.face.offset_of(one.centre, one.value or 0)) <= limits.anchor_offset_deg for one in anchors)
