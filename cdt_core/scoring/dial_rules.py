"""The Shulman rubric's rules for the numerals."""

from cdt_core.clock.elements import ORIGIN
from cdt_core.clock.reading import Concern, Reading
from cdt_core.scoring.dial import DialFacts, Spacing
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.rule import Ruling, listed


def dial_rulings(reading: Reading, dial: DialFacts, limits: Limits) -> list[Ruling]:
    return [
        _complete(dial),
        _no_extras(dial),
        _order(dial),
        _spacing(dial.spacing, limits),
        _upright_dial(dial.spacing, limits),
        _placement(reading, limits),
        Ruling(
            "No guide spokes",
            2 if reading.spokes else 1,
            f"{'Spokes were' if reading.spokes else 'No spokes were'} drawn to place the numerals. "
            "Spokes are a minor fault; tick marks are none.",
        ),
    ]


def _complete(dial: DialFacts) -> Ruling:
    omitted = f" Omitted: {listed(dial.omitted)}." if 0 < len(dial.omitted) < 12 else ""
    detail = f"{12 - len(dial.omitted)} of the numerals 1 to 12 were found; all 12 are needed.{omitted}"
    return Ruling("All numerals present", 4 if dial.omitted else 1, detail)


def _no_extras(dial: DialFacts) -> Ruling:
    faults = [
        f"Repeated: {listed(sorted(set(dial.repeated)))}." if dial.repeated else "",
        f"Beyond 12: {listed(dial.beyond_twelve)}." if dial.beyond_twelve else "",
        f"Illegible numerals: {dial.illegible}." if dial.illegible else "",
    ]
    found = " ".join(filter(None, faults))
    detail = f"{found or 'No numeral is repeated, beyond 12 or illegible.'} None is allowed."
    return Ruling("No extra numerals", 4 if found else 1, detail)


def _order(dial: DialFacts) -> Ruling:
    name = "Clockwise order"
    if len(dial.omitted) > 9:
        return Ruling(name, None, "Fewer than 3 numerals were found, so they have no order.")
    if dial.counter_clockwise:
        return Ruling(name, 4, "The numerals run counter-clockwise; they must run clockwise.")
    if dial.out_of_order:
        return Ruling(name, 4, f"Numerals out of their clockwise order: {dial.out_of_order}. None is allowed.")
    return Ruling(name, 1, "The numerals run clockwise, and none is out of order.")


def _spacing(spacing: Spacing | None, limits: Limits) -> Ruling:
    name = "Spacing"
    if spacing is None:
        return Ruling(name, None, "Spacing needs at least 4 numerals, in order.")
    poorness = max(spacing.widest_gap / limits.poor_gap_deg, spacing.displacement / limits.poor_displacement_deg)
    # A plainly turned dial has a rule of its own, and is not also uneven for it.
    offset = spacing.displacement if spacing.askew > limits.mild_askew_deg else spacing.offset
    level = 4 if poorness > 1 else 2 if offset > limits.mild_offset_deg else 1
    verdict = {1: "even", 2: "mildly uneven", 4: "clearly poor"}[level]
    detail = (
        f"The spacing is {verdict}: numerals lie up to {offset:.0f}° from their places (even up to "
        f"{limits.mild_offset_deg:g}°, poor over {limits.poor_displacement_deg:g}°), and the widest gap is "
        f"{spacing.widest_gap:.0f}° (poor over {limits.poor_gap_deg:g}°)."
    )
    close = abs(poorness - 1) < limits.spacing_close_call
    return Ruling(
        name, level, detail, Concern("The spacing is on the line between uneven and poor.") if close else None
    )


def _upright_dial(spacing: Spacing | None, limits: Limits) -> Ruling:
    name = "12 at the top"
    if spacing is None:
        return Ruling(name, None, "The dial's turn needs at least 4 numerals, in order.")
    level = 4 if spacing.askew > limits.poor_askew_deg else 2 if spacing.askew > limits.mild_askew_deg else 1
    detail = (
        f"The dial is turned by {spacing.askew:.0f}° (a minor fault over {limits.mild_askew_deg:g}°, "
        f"disorder over {limits.poor_askew_deg:g}°)."
    )
    doubtful = spacing.askew > limits.poor_askew_deg * (1 - limits.spacing_close_call)
    doubtful = doubtful and spacing.displacement < limits.poor_displacement_deg
    return Ruling(
        name, level, detail, Concern("The dial is askew. Check that the page is upright.") if doubtful else None
    )


def _placement(reading: Reading, limits: Limits) -> Ruling:
    radii = [ORIGIN.distance_to(reading.face.to_round_dial(numeral.centre)) for numeral in reading.numerals]
    outside = sum(radius > limits.outside_radius for radius in radii) if reading.face.kind != "absent" else 0
    inverted = sum(numeral.inverted for numeral in reading.numerals)
    faulty = outside >= limits.fewest_outside or inverted >= limits.fewest_inverted or reading.face.kind == "absent"
    detail = (
        f"Numerals outside the circle: {outside} (a minor fault from {limits.fewest_outside}). "
        f"Numerals on their side or inverted: {inverted} (a minor fault from {limits.fewest_inverted})."
    )
    no_face = "No circle was drawn, which is a minor fault. " if reading.face.kind == "absent" else ""
    return Ruling("Numerals inside and upright", 2 if faulty else 1, no_face + detail)
