"""Each fault, marked where it is. What is wrong has the colour of its outcome, and what was due is a blue ghost."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from reportlab.graphics.shapes import Group, Shape
from reportlab.lib.colors import Color, HexColor

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import CriterionCode, FaultCode
from cdt_core.clock.elements import DEGREES_PER_NUMERAL, SHEET_SIZE, Hand, Numeral, Point, turn_between
from cdt_core.clock.measures import Window
from cdt_core.clock.paper_boxes import BOX_CORNERS, in_box
from cdt_core.clock.reading import Reading
from cdt_core.clock.scale import Verdict
from cdt_core.clock.statements import Criterion, Fault
from cdt_core.figures import shapes
from cdt_core.figures.colours import OUTCOME_COLOURS, VERDICT_COLOURS
from cdt_core.scoring.faults import numerals_at
from cdt_core.scoring.measure_suermann import reference_deg
from cdt_core.wording.faults import side_in_words
from cdt_core.wording.phrases import facts_of

GHOST = HexColor("#1f83c7")
_RING_MARGIN_PX, _TIP_RING_PX = 9, 30
_GHOST_NUMERAL_PX, _LABEL_PX = 44, 42
# In radii.
_GHOST_HOUR_HAND, _GHOST_MINUTE_HAND, _ARROW_REACH, _LABEL_REACH = 0.48, 0.66, 0.56, 0.22
# An arrow's arc lies this much nearer the centre than the one before it, so that they do not run together.
_ARROW_SPACING = 0.075
_ARC_POINTS = 60
_ON_TARGET_NUMERALS = 0.03
_QUESTION_RING_PX = 58


@dataclass(frozen=True)
class Mark:
    """`anchor` is the place beside which the fault's letter belongs."""

    shape: Shape
    anchor: Point


def colour_of(fault: Fault) -> Color:
    if not fault.sure:
        return HexColor(VERDICT_COLOURS[Verdict.NEEDS_REVIEW])
    return HexColor(OUTCOME_COLOURS["minor" if fault.minor else "failed"])


def form_of(fault: Fault) -> shapes.Form:
    """Of its letter's badge. Red and brown are one colour to a reader with deuteranopia."""
    if not fault.sure:
        return "diamond"
    return "disc" if fault.minor else "square"


def _outline(fault: Fault, centre: Point, reach: float) -> Shape:
    outline = shapes.ring if fault.minor else shapes.box
    return outline(centre, reach, colour_of(fault))


def marks_of(fault: Fault, reading: Reading, assessment: Assessment) -> list[Mark]:
    """Empty for a fault of the whole drawing. An unsure one gets only a ring on the spot that is asked about."""
    face, colour, facts = reading.face, colour_of(fault), facts_of(fault)
    if fault.doubt:
        spots = fault.doubt.spots or fault.spots
        return [Mark(shapes.ring(spot, _QUESTION_RING_PX, colour, dashed=True), spot) for spot in spots]
    if fault.added and not fault.spots:
        return []  # the clinician did not say where
    numerals = numerals_at(fault.spots, reading)
    match fault.code:
        case FaultCode.OMITTED_NUMERALS:
            return [_ghost_numeral(value, due_spot(value, reading, assessment), reading) for value in facts["numerals"]]
        case FaultCode.NUMERALS_OUT_OF_ORDER | FaultCode.UNEVEN_SPACING | FaultCode.TURNED_DIAL:
            return [_to_its_place(numeral, index, reading, fault) for index, numeral in enumerate(numerals)]
        case FaultCode.COUNTER_CLOCKWISE:
            arc = _arc(reading, 11.5, -3, _ARROW_REACH, _ARROW_REACH)
            return [Mark(shapes.arrow(arc, colour), arc[0])]
        case FaultCode.EMPTY_SIDE:
            return _empty_side(facts["middle_deg"], facts["arc_deg"], reading, colour)
        case FaultCode.NO_CIRCLE:
            return [Mark(shapes.ring(face.centre, face.radius, GHOST, dashed=True), face.home_of(1.5, 1))]
        case FaultCode.REPEATED_CIRCLE:
            return [Mark(shapes.ring(face.centre, face.radius, colour), face.home_of(1.5, 1))]
        case FaultCode.SPOKES | FaultCode.EXTRA_HANDS | FaultCode.NO_HUB:
            return [Mark(_outline(fault, spot, _TIP_RING_PX), spot) for spot in fault.spots or [face.centre]]
        case FaultCode.MISSING_HANDS:
            missing = [one for one in _hand_criteria(assessment) if one.outcome == "not_applicable"]
            return [mark for one in missing for mark in due_hand(one, reading)]
        case FaultCode.WRONG_HOUR_HAND | FaultCode.WRONG_MINUTE_HAND:
            tips = [Mark(_outline(fault, tip, _TIP_RING_PX), tip) for tip in fault.spots]
            return [*tips, *due_hand(fault.criterion, reading)]
        case CriterionCode.HANDS:
            return list(_reference_lines(reading, assessment))
        case CriterionCode.VERTICAL_SYMMETRY | CriterionCode.HORIZONTAL_SYMMETRY if fault.spots:
            return [Mark(shapes.line(fault.spots, colour), fault.spots[0])]
        case CriterionCode.NUMERALS_IN_THEIR_BOX:
            hours = [one for one in reading.numerals if one.value in BOX_CORNERS]
            numerals = [one for one in hours if not in_box(one.value or 0, face.to_dial(one.centre))]
    return [Mark(_outline(fault, one.centre, _radius_of(one)), one.centre) for one in numerals]


def due_hand(criterion: Criterion, reading: Reading) -> list[Mark]:
    """The sector in which the rule accepts this hand, with a ghost of it. Both start where the hand does."""
    base, radius = _base_of(criterion, reading), reading.face.radius
    from_deg, width_deg, target_deg = accepted_bearings(_window_of(criterion), base, reading)
    length = _GHOST_HOUR_HAND if criterion.code == CriterionCode.HOUR_HAND else _GHOST_MINUTE_HAND
    tip = base.moved(target_deg, length * radius)
    reach = base.distance_to(reading.face.home_of(reading.face.angle_of(tip) / DEGREES_PER_NUMERAL, 1))
    return [
        Mark(shapes.arrow([base, tip], GHOST, dashed=True), tip),
        Mark(shapes.sector(base, reach, from_deg, width_deg, GHOST), tip),
    ]


def due_spot(value: int, reading: Reading, assessment: Assessment) -> Point:
    """Where to show a missing numeral, so that the other marks agree with it.

    One that a hand should point at stands where that hand is accepted. On a poorly spaced dial, whose arrows lead to
    the places of an even one, the others stand at those too.
    """
    spot = reading.gap_for(value)
    for criterion in _hand_criteria(assessment):
        if criterion.number("target_place") == value:
            base = _base_of(criterion, reading)
            from_deg, width_deg, target_deg = accepted_bearings(_window_of(criterion), base, reading)
            is_accepted = (base.bearing_to(spot) - from_deg) % 360 <= width_deg
            return spot if is_accepted else base.moved(target_deg, base.distance_to(spot))
    spacing = assessment.criterion(CriterionCode.SPACING)
    return reading.face.home_of(value) if spacing and spacing.outcome == "failed" else spot


def _hand_criteria(assessment: Assessment) -> list[Criterion]:
    """Those that say where a hand is due. A format 1 case file's may not."""
    criteria = map(assessment.criterion, (CriterionCode.HOUR_HAND, CriterionCode.MINUTE_HAND))
    return [one for one in criteria if one and one.limits]


def _window_of(criterion: Criterion) -> Window:
    target = criterion.number("target_place")
    return Window(
        target, (target - criterion.number("first_place")) % 12, (criterion.number("last_place") - target) % 12
    )


def _base_of(criterion: Criterion, reading: Reading) -> Point:
    own = [hand for hand in reading.hands if hand.tip in criterion.spots] or reading.hands
    return own[0].base if own else reading.face.centre


def accepted_bearings(window: Window, base: Point, reading: Reading) -> tuple[int, int, int]:
    """In degrees: the first bearing from `base` that is right, the width of those, and that of the target itself.

    A dial may be drawn any way at all, so each bearing is put to the rule itself.
    """
    places = [reading.points_at(Hand(0, base, base.moved(bearing, 1))) for bearing in range(360)]
    errors = [abs(turn_between(window.target, place, 12)) for place in places]
    # With the numeral missing, one can count to it from either side of its gap.
    gap_deg = base.bearing_to(reading.gap_for(round(window.target) or 12))
    dips = [bearing for bearing in range(360) if errors[bearing] <= min(errors[bearing - 1], errors[bearing - 359])]
    on_target = [bearing for bearing in dips if errors[bearing] <= min(errors) + _ON_TARGET_NUMERALS]
    target_deg = min(on_target, key=lambda bearing: abs(turn_between(gap_deg, bearing)))

    def extent_deg(step: int) -> int:
        wrong = (turn for turn in range(1, 180) if window.margin(places[(target_deg + step * turn) % 360]) < 0)
        return next(wrong, 180) - 1

    return target_deg - extent_deg(-1), max(extent_deg(-1) + extent_deg(1), 1), target_deg


def _reference_lines(reading: Reading, assessment: Assessment) -> Iterator[Mark]:
    face, time = reading.face, assessment.time
    for place, length in ((time.hour, _GHOST_HOUR_HAND), (time.minute_place, _GHOST_MINUTE_HAND)):
        tip = face.centre.moved(reference_deg(reading, place), length * face.radius)
        yield Mark(shapes.arrow([face.centre, tip], GHOST, dashed=True), tip)


def _ghost_numeral(value: int, spot: Point, reading: Reading) -> Mark:
    """Where another numeral has taken its place, the ghost stands further in."""
    for numeral in reading.numerals:
        clearance = _radius_of(numeral) + 0.8 * _GHOST_NUMERAL_PX
        if spot.distance_to(numeral.centre) < 0.75 * clearance:
            spot = spot.towards(reading.face.centre, clearance)
    return Mark(shapes.ghost_numeral(str(value), spot, _GHOST_NUMERAL_PX, GHOST), spot)


def _to_its_place(numeral: Numeral, index: int, reading: Reading, fault: Fault) -> Mark:
    """An outline, and an arrow that goes round inside the numerals to where this one belongs."""
    face, value = reading.face, numeral.value or 0
    place = face.angle_of(numeral.centre) / DEGREES_PER_NUMERAL
    turn = turn_between(place, value, 12)
    own_reach = face.centre.distance_to(numeral.centre) / face.radius
    reach = max(min(own_reach, 1) - _radius_of(numeral) / face.radius - (1 + index % 3) * _ARROW_SPACING, 0.2)
    points = _arc(reading, place, turn, reach, from_reach_radii=own_reach)
    path = [point for point in points[:-2] if point.distance_to(numeral.centre) > _radius_of(numeral)] + points[-2:]
    outline = _outline(fault, numeral.centre, _radius_of(numeral))
    return Mark(Group(outline, shapes.arrow(path, colour_of(fault))), numeral.centre)


def _arc(
    reading: Reading, from_place: float, turn_numerals: float, reach_radii: float, from_reach_radii: float
) -> list[Point]:
    """It swings from one distance from the centre to the other within about a numeral, and then keeps to that."""
    points = []
    for step in range(_ARC_POINTS + 1):
        share = step / _ARC_POINTS
        unswung = (1 - share) ** max(2, 3 * abs(turn_numerals))
        reach = reach_radii + (from_reach_radii - reach_radii) * unswung
        points.append(reading.face.home_of(from_place + share * turn_numerals, reach))
    return points


def _empty_side(middle_deg: float, arc_deg: float, reading: Reading, colour: Color) -> list[Mark]:
    face = reading.face
    # The numerals that bound the empty arc stay outside the shade.
    width_deg = min(arc_deg - DEGREES_PER_NUMERAL / 2, 180)
    middle = face.centre.moved(middle_deg, _LABEL_REACH * face.radius)
    label = shapes.text(side_in_words(middle_deg, arc_deg), middle, _LABEL_PX, colour)
    shade = shapes.sector(face.centre, face.radius, middle_deg - width_deg / 2, width_deg, colour)
    return [Mark(Group(shade, label), middle)]


def _radius_of(numeral: Numeral) -> float:
    return min(math.hypot(numeral.width, numeral.height) / 2 + _RING_MARGIN_PX, SHEET_SIZE / 8)
