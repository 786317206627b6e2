"""The Shulman rubric's rules for the hands."""

from cdt_core.clock.elements import turn_between
from cdt_core.clock.reading import Concern, Reading
from cdt_core.scoring.hands import Aim, HandFacts, Window
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.rule import Ruling, place_in_words


def hand_rulings(reading: Reading, hands: HandFacts, limits: Limits) -> list[Ruling]:
    return [
        _count(reading, hands),
        _start(hands, limits),
        _aim("Hour hand", hands.hour, hands.hour_window, limits),
        _aim("Minute hand", hands.minute, hands.minute_window, limits),
    ]


def _count(reading: Reading, hands: HandFacts) -> Ruling:
    name, count = "Two hands", len(reading.hands)
    if count == 2:
        return Ruling(name, 1, "Two hands were found, as are needed.")
    if count > 2:
        chosen = [aim.hand for aim in (hands.hour, hands.minute) if aim]
        extra = next(hand for hand in reading.hands if hand not in chosen)
        concern = Concern("There is an extra hand: a second hand, a correction or an error.", extra.tip)
        return Ruling(name, 2, f"{count} hands were found where two are needed; the best two are judged.", concern)
    written = " The time may be written out instead." if reading.writing else ""
    detail = f"{'Only one hand was' if count else 'No hands were'} found; two are needed.{written}"
    overlap = count == 1 and abs(turn_between(hands.hour_window.target, hands.minute_window.target, 12)) <= 1
    hidden = Concern("At this time one hand may hide the other.", reading.hands[0].tip) if overlap else None
    return Ruling(name, 3, detail, hidden)


def _start(hands: HandFacts, limits: Limits) -> Ruling:
    name, first = "Hands start at a hub", hands.hour or hands.minute
    if first is None:
        return Ruling(name, None, "There are no hands to measure.")
    if hands.one_line and hands.right:
        concern = Concern("One line joins the two right numerals. Raters differ on this.", first.hand.base)
        return Ruling(name, 3, "One line joins the two numerals, where two hands should meet at a hub.", concern)
    at_numeral = hands.hub_distance > limits.hub_distance
    detail = (
        f"The hands start {'out among the numerals' if at_numeral else 'at a hub'}, {hands.hub_distance:.0%} of "
        f"the way from the centre to the rim (limit {limits.hub_distance:.0%})."
    )
    close = abs(hands.hub_distance / limits.hub_distance - 1) < limits.spacing_close_call
    concern = Concern("The hands start far from the centre, close to the limit.", first.hand.base)
    return Ruling(name, 3 if at_numeral else 1, detail, concern if close else None)


def _aim(name: str, aim: Aim | None, window: Window, limits: Limits) -> Ruling:
    low, high = ((window.target + offset) % 12 or 12 for offset in (-window.before, window.after))
    due = f"It belongs {place_in_words(window.target)}: from {low:.2f} to {high:.2f} on the dial as drawn."
    if aim is None:
        return Ruling(name, None, f"No {name.lower()} was found. {due}")
    seen = f"The {name.lower()} points {place_in_words(aim.place)} ({aim.place:.2f})"
    close = Concern(f"{seen}, close to the limit.", aim.hand.tip) if abs(aim.margin) < limits.hand_close_call else None
    return Ruling(name, 1 if aim.right else 3, f"{seen}. {due}", close)
