"""The outcomes of the stages, and the captions of the steps that depend on what was read."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import CriterionCode
from cdt_core.clock.elements import HOURS
from cdt_core.clock.reading import Reading
from cdt_core.wording.criteria import criterion_detail, criterion_name
from cdt_core.wording.phrases import counted, listed, place_in_words
from cdt_core.wording.remarks import note_text
from cdt_core.wording.verdict import LEVEL_WORDS

_MIN_ALTERNATIVE_SHOWN = 0.05
_WITHOUT_POINTS = (CriterionCode.HANDS, CriterionCode.NO_OTHER_FAULT)


def face_outcome(reading: Reading) -> str:
    if reading.face.kind == "absent":
        return "No face found"
    return "A circle found" if reading.reader == "classical" else f"A {reading.face.kind} face found"


def numerals_outcome(reading: Reading) -> str:
    if reading.has_whole_dial:
        return "1 to 12, once each"
    found = len({numeral.value for numeral in reading.numerals} & set(HOURS))
    others = len(reading.numerals) - found
    return f"{found} of the 12, and {counted(others, 'other')}" if others else f"{found} of the 12"


def hands_outcome(reading: Reading) -> str:
    if not reading.hands:
        return "No hands found"
    shortest_first = sorted(reading.hands, key=lambda hand: hand.length)
    nearest = dict.fromkeys(round(reading.points_at(hand)) or 12 for hand in shortest_first)
    return f"{counted(len(reading.hands), 'hand')}, near the {listed(nearest)}"


def scoring_outcome(assessment: Assessment) -> str:
    score = f"score {assessment.score} ({assessment.scale.best} is best)"
    total = assessment.criterion(CriterionCode.TOTAL_POINTS)
    if total and total.values:
        return f"{total.number('points')} of {total.number('max_points')} points: {score}"
    unmet = sum(criterion.outcome in ("minor", "failed") for criterion in assessment.criteria)
    return f"{counted(unmet, 'criterion', 'criteria')} not met: {score}" if unmet else f"All criteria met: {score}"


def how_the_score_is_reached(assessment: Assessment) -> str:
    deciding = assessment.criterion(assessment.decided_by or "")
    score = f"{assessment.score}, {LEVEL_WORDS[assessment.score].lower()}"
    total = assessment.criterion(CriterionCode.TOTAL_POINTS)
    if total is None:
        rule = "Each criterion allows a best score, and the worst of those is the clock's."
        if deciding is None:
            return f"{rule} All are met, which gives {score}."
        return f"{rule} Here “{criterion_name(deciding)}” sets it at {score}."
    earned = [one for one in assessment.criteria if one is not total and one.code not in _WITHOUT_POINTS]
    sentences = [criterion_detail(total)]
    if total.values:
        terms = (f"{one.values.get('points', 0)} for {criterion_name(one).lower()}" for one in earned)
        sentences.insert(0, f"{' + '.join(terms)} = {total.number('points')}.")
    capped = "The hands worsen that" if deciding is not total else "The hands do not worsen that"
    if assessment.decided_by == CriterionCode.NO_OTHER_FAULT:
        capped = "A fault that the clinician added worsens that"
    return " ".join([*sentences, f"{capped}, so the score is {score}."])


def joining_caption(numbers: Iterable[int]) -> str:
    joined = sorted(number for number in numbers if number >= 10)
    return f"A 1 is joined to a 0, 1 or 2 close on its right. Here that made {listed(joined) or 'no number'}."


def centroids_caption(centroids_deg: Sequence[float]) -> str:
    if not centroids_deg:
        return "There are no level lines to cluster."
    angles = listed(f"{angle:.0f}°" for angle in sorted(centroids_deg))
    coincide = " The two clusters coincide, so there is one hand." if len(centroids_deg) == 1 else ""
    return f"The lines' angles are clustered with k = 2. The centroids, in blue, are the hands: {angles}.{coincide}"


def crop_caption(reading: Reading) -> str:
    return " ".join(["The clock, cut out, with the paper made white.", *map(note_text, reading.notes)])


def face_caption(reading: Reading) -> str:
    face = reading.face
    if face.kind == "absent":
        return "No face was found. The grey circle stands in for it."
    if reading.reader == "classical":
        return "The circle of the Hough transform, or for a free-hand outline that of its convex hull."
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
    return f"Place on the dial changed {outcome}. Brown marks a doubtful one."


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
