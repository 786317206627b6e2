"""The Shulman (1993) rubric: the worst error sets the score."""

from cdt_core.clock.assessment import Assessment, passes
from cdt_core.clock.reading import Concern, Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.dial import DialFacts, measure_dial
from cdt_core.scoring.dial_rules import dial_rulings
from cdt_core.scoring.hand_rules import hand_rulings
from cdt_core.scoring.hands import measure_hands
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.rule import Ruling, counted


def assess(reading: Reading, time: ClockTime, limits: Limits) -> Assessment:
    dial, hands = measure_dial(reading), measure_hands(reading, time, limits)
    for_dial = dial_rulings(reading, dial, limits)
    rulings = [
        resemblance(reading, limits),
        *for_dial,
        _severity(for_dial, dial, hands.right, limits),
        *hand_rulings(reading, hands, limits),
    ]
    worst = max(rulings, key=lambda ruling: ruling.level or 1)
    score = worst.level or 1
    # A close call matters only if no other rule fails the clock beyond doubt.
    settled = any(not passes(ruling.level or 1) and not ruling.close_call for ruling in rulings)
    return Assessment(
        scheme="shulman",
        time=time,
        score=score,
        main_reason=worst.detail if score > 1 else f"All twelve numerals are in place, and the hands show {time}.",
        criteria=tuple(ruling.criterion for ruling in rulings),
        review_reasons=() if settled else tuple(ruling.close_call for ruling in rulings if ruling.close_call),
    )


def resemblance(reading: Reading, limits: Limits) -> Ruling:
    legible = sum(numeral.value is not None for numeral in reading.numerals)
    has_face = reading.face.kind != "absent"
    clock = legible >= limits.fewest_numerals or (has_face and bool(reading.hands))
    detail = (
        f"Found: {'a face' if has_face else 'no face'}, {counted(legible, 'legible numeral')} "
        f"and {counted(len(reading.hands), 'hand')}. "
        f"A clock needs {limits.fewest_numerals} numerals, or a face with a hand."
    )
    concern = Concern("Little here looks like a clock. Check that this is the patient's drawing.")
    return Ruling("Looks like a clock", 1 if clock else 6, detail, None if clock else concern)


def _severity(for_dial: list[Ruling], dial: DialFacts, time_right: bool, limits: Limits) -> Ruling:
    kinds = sum(ruling.level == 4 for ruling in for_dial)
    severe = kinds >= limits.severe_kinds or (dial.faulty_numerals >= limits.severe_numerals and not time_right)
    detail = (
        f"Kinds of disorder on the dial: {kinds}; numerals at fault: {dial.faulty_numerals}. Disorder is severe from "
        f"{limits.severe_kinds} kinds, or from {limits.severe_numerals} numerals with the time wrong."
    )
    return Ruling("No severe disorder", 5 if severe else 1, detail)
