"""The captions of the steps that depend on what was read."""

from collections import Counter
from collections.abc import Iterable

from cdt_core.clock.reading import Reading
from cdt_core.wording.phrases import place_in_words
from cdt_core.wording.remarks import note_text

_MIN_ALTERNATIVE_SHOWN = 0.05


def crop_caption(reading: Reading) -> str:
    return " ".join(["The clock, cut out, with the paper made white.", *map(note_text, reading.notes)])


def face_caption(reading: Reading) -> str:
    face = reading.face
    if face.kind == "absent":
        return "No face was found. The grey circle stands in for it."
    if reading.reader == "classical":
        return "The strongest circle of the Hough transform."
    return f"A {face.kind} face, {face.closure:.0%} closed. Its short axis is {face.aspect:.0%} of its long one."


def shape_caption(reading: Reading) -> str:
    caption, close = "Each value and its confidence, from shape alone.", []
    for numeral in reading.clockwise():
        if len(numeral.alternatives) > 1 and numeral.alternatives[1].probability >= _MIN_ALTERNATIVE_SHOWN:
            best, second = numeral.alternatives[:2]
            close.append(f"{best.value or '?'} or {second.value or '?'} ({second.probability:.0%})")
    return f"{caption} Alternatives: {', '.join(close)}." if close else caption


def position_caption(reading: Reading) -> str:
    changed = [f"{one.value_by_shape or '?'} became {one.label}" for one in reading.numerals if one.overruled]
    outcome = f"these: {', '.join(changed)}" if changed else "no value"
    return f"Place on the dial changed {outcome}. Orange marks a doubtful one."


def rejections_caption(rejection_codes: Iterable[str]) -> str:
    reasons = {
        "too_small": "too small",
        "too_large": "too large",
        "too_flat": "too flat",
        "near_the_centre": "near the centre",
        "not_a_digit": "not a digit",
    }
    counts = [f"{count} {reasons[code]}" for code, count in Counter(rejection_codes).items()]
    return f"Contours not taken as digits: {', '.join(counts) or 'none'}."


def hands_caption(reading: Reading) -> str:
    aims = [f"one points {place_in_words(reading.points_at(hand))}" for hand in reading.hands]
    return f"On the dial as drawn, {' and '.join(aims)}." if aims else "No hands were found."
