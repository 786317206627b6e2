"""The Shulman rubric's rules for the numerals."""

from collections.abc import Iterable

from cdt_core.clock.codes import CriterionCode, DoubtCode
from cdt_core.clock.elements import HOURS, Numeral, Point
from cdt_core.clock.measures import DialMeasures, Measures, Spacing
from cdt_core.clock.statements import Doubt, Value
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure_dial import MIN_NUMERALS_FOR_SPACING
from cdt_core.scoring.ruling import Level, Ruling, not_measured, ruling

MIN_NUMERALS_FOR_ORDER = 3


def dial_rulings(measures: Measures, limits: Limits) -> list[Ruling]:
    dial = measures.dial
    return [
        _all_present(measures),
        _no_extras(dial),
        _order(dial),
        _spacing(dial, limits),
        _twelve_at_the_top(dial.spacing, limits),
        _inside_and_upright(measures, limits),
        _no_spokes(measures),
    ]


def _centres(numerals: Iterable[Numeral]) -> list[Point]:
    return [numeral.centre for numeral in numerals]


def _all_present(measures: Measures) -> Ruling:
    omitted = measures.dial.omitted
    return ruling(
        CriterionCode.ALL_NUMERALS_PRESENT,
        Level.MODERATE if omitted else Level.FLAWLESS,
        {"found_count": len(HOURS) - len(omitted), "omitted": omitted},
        spots=map(measures.face.home_of, omitted),
    )


def _no_extras(dial: DialMeasures) -> Ruling:
    return ruling(
        CriterionCode.NO_EXTRA_NUMERALS,
        Level.MODERATE if dial.surplus else Level.FLAWLESS,
        {"repeated": dial.repeated, "beyond_twelve": dial.beyond_twelve, "illegible_count": dial.illegible_count},
        spots=_centres(dial.surplus),
    )


def _order(dial: DialMeasures) -> Ruling:
    if len(HOURS) - len(dial.omitted) < MIN_NUMERALS_FOR_ORDER:
        return not_measured(CriterionCode.CLOCKWISE_ORDER, {"min_numerals": MIN_NUMERALS_FOR_ORDER})
    return ruling(
        CriterionCode.CLOCKWISE_ORDER,
        Level.MODERATE if dial.counter_clockwise or dial.out_of_order else Level.FLAWLESS,
        {"counter_clockwise": dial.counter_clockwise, "out_of_order_count": len(dial.out_of_order)},
        spots=_centres(dial.out_of_order),
    )


def _spacing(dial: DialMeasures, limits: Limits) -> Ruling:
    spacing = dial.spacing
    if spacing is None:
        return not_measured(CriterionCode.SPACING, {"min_numerals": MIN_NUMERALS_FOR_SPACING})
    share_of_poor = max(
        spacing.widest_gap_deg / limits.poor_gap_deg, spacing.max_displacement_deg / limits.poor_displacement_deg
    )
    # A plainly turned dial has a rule of its own, and is not also uneven for it.
    turned = spacing.turn_deg > limits.mild_askew_deg
    offset_deg = spacing.max_displacement_deg if turned else spacing.max_offset_deg
    if share_of_poor > 1:
        level = Level.MODERATE
    elif offset_deg > limits.mild_offset_deg:
        level = Level.MINOR
    else:
        level = Level.FLAWLESS
    close = abs(share_of_poor - 1) < limits.spacing_close_call
    return ruling(
        CriterionCode.SPACING,
        level,
        {
            "offset_deg": offset_deg,
            "displacement_deg": spacing.max_displacement_deg,
            "widest_gap_deg": spacing.widest_gap_deg,
        },
        {
            "mild_offset_deg": limits.mild_offset_deg,
            "poor_displacement_deg": limits.poor_displacement_deg,
            "poor_gap_deg": limits.poor_gap_deg,
        },
        _centres(dial.misplaced) if level > Level.FLAWLESS else (),
        Doubt(DoubtCode.SPACING_NEAR_LIMIT) if close else None,
    )


def _twelve_at_the_top(spacing: Spacing | None, limits: Limits) -> Ruling:
    if spacing is None:
        return not_measured(CriterionCode.TWELVE_AT_THE_TOP, {"min_numerals": MIN_NUMERALS_FOR_SPACING})
    if spacing.max_displacement_deg > limits.poor_displacement_deg:
        # Numerals bunched on one side would pass for a turned dial, even with their 12 at the top.
        return not_measured(CriterionCode.TWELVE_AT_THE_TOP, {"poor_displacement_deg": limits.poor_displacement_deg})
    if spacing.turn_deg > limits.poor_askew_deg:
        level = Level.MODERATE
    elif spacing.turn_deg > limits.mild_askew_deg:
        level = Level.MINOR
    else:
        level = Level.FLAWLESS
    # A dial that is sound but for its turn may be a good clock on a page that lay askew.
    far_turned = spacing.turn_deg > limits.poor_askew_deg * (1 - limits.spacing_close_call)
    return ruling(
        CriterionCode.TWELVE_AT_THE_TOP,
        level,
        {"turn_deg": spacing.turn_deg},
        {"mild_askew_deg": limits.mild_askew_deg, "poor_askew_deg": limits.poor_askew_deg},
        close_call=Doubt(DoubtCode.DIAL_ASKEW) if far_turned else None,
    )


def _inside_and_upright(measures: Measures, limits: Limits) -> Ruling:
    dial, has_face = measures.dial, measures.face.kind != "absent"
    faulty: list[Numeral] = []
    if len(dial.outside) >= limits.fewest_outside:
        faulty += dial.outside
    if len(dial.inverted) >= limits.fewest_inverted:
        faulty += dial.inverted
    values: dict[str, Value] = {
        "has_face": has_face,
        "outside_count": len(dial.outside),
        "inverted_count": len(dial.inverted),
    }
    return ruling(
        CriterionCode.NUMERALS_INSIDE_AND_UPRIGHT,
        Level.MINOR if faulty or not has_face else Level.FLAWLESS,
        values,
        {"fewest_outside": limits.fewest_outside, "fewest_inverted": limits.fewest_inverted},
        _centres(faulty),
    )


def _no_spokes(measures: Measures) -> Ruling:
    level = Level.MINOR if measures.spokes else Level.FLAWLESS
    return ruling(CriterionCode.NO_GUIDE_SPOKES, level, {"spokes": measures.spokes})
