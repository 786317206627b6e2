"""What is unsure about a clock, as questions. One press answers each, and corrects the reading or judges a fault."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cdt_core.case.case import Case
from cdt_core.clock.codes import DoubtCode, FaultCode
from cdt_core.clock.corrections import Correction, PutHand, PutNumeral, Remove, target_of
from cdt_core.clock.elements import HOURS, NUMERAL_RING, Numeral, Point
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt, Fault
from cdt_core.scoring.completeness import other_readings
from cdt_core.scoring.listed_faults import FAULT_IN_QUESTION, LISTED_FAULTS, struck_out
from cdt_core.scoring.scored_reading import ScoredReading
from cdt_core.scoring.trust import Trust
from cdt_core.wording import questions as words
from cdt_core.wording.faults import asked_about, fault_kind_of
from cdt_core.wording.phrases import listed

_MAX_VALUES_OFFERED = 4
_MIN_PROBABILITY_OFFERED = 0.05
# With more numerals in one question, a button for each would be too many.
_MAX_NUMERALS_OFFERED_APART = 3
# A question about one of these names its numerals, so that "Yes" is an answer about those.
_ASKED_BY_NUMERAL = (FaultCode.OMITTED_NUMERALS, FaultCode.REPEATED_NUMERALS, FaultCode.NUMERALS_OUT_OF_ORDER)
_OF_ONE_HAND = (FaultCode.WRONG_HOUR_HAND, FaultCode.WRONG_MINUTE_HAND)


@dataclass(frozen=True)
class Answer:
    """`key` names it among its question's answers."""

    key: str
    label: str
    corrections: tuple[Correction, ...] = ()
    judgements: tuple[Judgement, ...] = ()


@dataclass(frozen=True)
class Question:
    """`key` is the same for as long as the question is. The ink in question lies at `spots`, or all over if none.

    To judge a hand, one must also see the places `around` its tip. One about a numeral's value has that `numeral`, so
    that any other value can be given too. Pass or fail may depend on one that is `decisive`.
    """

    key: str
    text: str
    answers: tuple[Answer, ...]
    spots: tuple[Point, ...] = ()
    around: tuple[Point, ...] = ()
    numeral: Numeral | None = None
    decisive: bool = False


@dataclass(frozen=True, order=True)
class _Stake:
    """How much hangs on a question, most weighty first."""

    changes_verdict: bool
    score_change: int
    fault_count: int
    probability: float


def open_questions(case: Case) -> list[Question]:
    """The one that matters most to the score is first. One that can change no fault and no score is not asked."""
    if case.sign_off or case.reading.no_attempt:
        return []
    at_stake = sorted([*_about_the_reading(case), *_about_the_faults(case)], key=lambda pair: pair[0], reverse=True)
    by_key: dict[str, Question] = {}
    for stake, question in at_stake:
        by_key.setdefault(question.key, replace(question, decisive=stake.changes_verdict))
    return list(by_key.values())


def is_asked_about(fault: Fault) -> bool:
    """Whether one of the open questions settles it."""
    if fault.doubt is None:
        return fault.code == FaultCode.NOT_A_CLOCK and not fault.added  # it is always a reason for review
    return bool(fault.doubt.changes) or any(form.code == fault.code for form in LISTED_FAULTS.values())


def find_answer(case: Case, question_key: str, answer_key: str) -> Answer | None:
    """None unless that question is open, and has that answer."""
    question = next((one for one in open_questions(case) if one.key == question_key), None)
    if question is None:
        return None
    if question.numeral and (answer_key == "?" or answer_key.isdecimal()):
        return _giving_a_value(question.numeral, None if answer_key == "?" else int(answer_key) or None)
    return next((answer for answer in question.answers if answer.key == answer_key), None)


def answered(case: Case, answer: Answer) -> Case:
    """With the answer's corrections and judgements."""
    for correction in answer.corrections:
        case = case.with_correction(correction)
    for judgement in answer.judgements:
        case = case.with_judgement(judgement)
    return case


def _giving_a_value(numeral: Numeral, value: int | None) -> Answer:
    """That the mark is this numeral, or an illegible one."""
    settled = replace(numeral, value=value, confidence=1.0, alternatives=())
    return Answer(settled.label, str(value or words.ILLEGIBLE), (PutNumeral(settled),))


def _stake(case: Case, answers: tuple[Answer, ...], fault_count: int, probability: float) -> _Stake:
    settings, now = case.settings, case.assessment
    scores = [now.score]
    for answer in answers:
        reading, judgements = case.reading.corrected(answer.corrections), case.judgements + answer.judgements
        scores.append(ScoredReading(reading, settings.time, settings.scheme, settings.limits, judgements).result.score)
    changes_verdict = now.needs_review and len(set(map(now.scale.passes, scores))) > 1
    return _Stake(changes_verdict, max(scores) - min(scores), fault_count, probability)


# Questions about the ink.


def _about_the_reading(case: Case) -> Iterator[tuple[_Stake, Question]]:
    behind_faults = [fault.doubt for fault in case.faults if fault.doubt and fault.doubt.changes]
    decisive = [reason.changes for reason in case.assessment.review_reasons]
    doubts = list(dict.fromkeys([*other_readings(case.reading, case.settings.limits), *behind_faults]))
    # On a dial that could not be read, its faults are quicker to judge than its marks are to name one by one.
    is_illegible = Trust.of(case.reading, case.settings.limits).illegible is not None
    for doubt in doubts:
        borne_out = Answer("", "", doubt.changes)
        stake = _stake(case, (borne_out,), behind_faults.count(doubt), doubt.probability)
        if doubt.changes in decisive:
            stake = replace(stake, changes_verdict=True)
        moves_the_score = stake.score_change and not (is_illegible and doubt.code == DoubtCode.OTHER_NUMERALS)
        if not (stake.changes_verdict or stake.fault_count or moves_the_score):
            continue
        if doubt.code == DoubtCode.OTHER_NUMERALS:
            yield from ((stake, _which_numeral(change, doubts, case.reading)) for change in doubt.changes)
        else:
            yield stake, _yes_or_no(doubt, case.reading)


def _which_numeral(change: Correction, doubts: list[Doubt], reading: Reading) -> Question:
    """It offers each value that a plausible reading gives this mark, then those that its shape or the dial suggests."""
    changes = [one for doubt in doubts for one in doubt.changes if target_of(one) == target_of(change)]
    readings = [one for one in reading.numerals if one.id == target_of(change)]
    readings += [one.numeral for one in changes if isinstance(one, PutNumeral)]
    numeral = readings[0]
    by_shape = [one.value for one in numeral.alternatives if one.probability >= _MIN_PROBABILITY_OFFERED]
    omitted = [value for value in HOURS if all(one.value != value for one in reading.numerals)]
    suggested = [value for value in (*by_shape, *omitted[:1]) if value in HOURS]
    values = list(dict.fromkeys([*(one.value for one in readings), *suggested]))[:_MAX_VALUES_OFFERED]
    answers = [_giving_a_value(numeral, value) for value in values]
    answers.append(Answer("none", words.NO_NUMERAL, (Remove(numeral.id),)))
    text = words.what_is_the_mark(reading.face, numeral.centre)
    return Question(f"numeral {numeral.id}", text, tuple(answers), (numeral.centre,), numeral=numeral)


def _yes_or_no(doubt: Doubt, reading: Reading) -> Question:
    text, if_otherwise, if_as_read = words.either_way(doubt)
    as_read = tuple(_as_read(change, reading) for change in doubt.changes)
    answers = [Answer("otherwise", if_otherwise, doubt.changes), Answer("as_read", if_as_read, as_read)]
    answers.sort(key=lambda answer: answer.label != words.YES)
    hands = [change.hand for change in (*doubt.changes, *as_read) if isinstance(change, PutHand)]
    key = " ".join([doubt.code, *(str(target_of(change)) for change in doubt.changes)])
    return Question(key, text, tuple(answers), doubt.spots, tuple(hand.base for hand in hands))


def _as_read(change: Correction, reading: Reading) -> Correction:
    """The correction that rules this change out."""
    target = target_of(change) or 0
    if numeral := next((one for one in reading.numerals if one.id == target), None):
        return PutNumeral(numeral)
    hand = next((one for one in reading.hands if one.id == target), None)
    return PutHand(hand) if hand else Remove(target)


# Questions about a fault, where no one mark is in doubt.


def _about_the_faults(case: Case) -> Iterator[tuple[_Stake, Question]]:
    subjects = [(one.code, one.numerals, one.spots) for one in case.faults if one.doubt and not one.doubt.changes]
    for reason in case.assessment.review_reasons:
        if reason.code in FAULT_IN_QUESTION:
            subjects.append((FAULT_IN_QUESTION[reason.code], (), reason.spots))
    for code, numerals, spots in subjects:
        if question := _about_a_fault(code, numerals, spots, case):
            # A dial that runs the other way explains most of its other faults.
            fault_count = len(subjects) if code == FaultCode.NUMERALS_OUT_OF_ORDER else 1
            yield _stake(case, question.answers, fault_count, 0.0), question


def _about_a_fault(
    code: str, numerals: tuple[int | None, ...], spots: tuple[Point, ...], case: Case
) -> Question | None:
    """None for one that is not on the list, such as those of Suermann et al."""
    time = case.settings.time
    named = tuple(dict.fromkeys(numerals)) if code in _ASKED_BY_NUMERAL else ()
    forms = {key: form for key, form in LISTED_FAULTS.items() if form.code == code}
    if not forms:
        return None
    text = asked_about(code, named)
    answers = []
    for key, form in forms.items():
        answers.append(Answer(key, words.ANSWERS.get(key, words.YES), judgements=(form.added(time, named),)))
    denial = struck_out(code, numerals, _as_denied(code, named), time)
    if code == FaultCode.NUMERALS_OUT_OF_ORDER:
        backwards = LISTED_FAULTS["counter_clockwise"].added(time)
        answers.append(Answer("counter_clockwise", words.ANSWERS["counter_clockwise"], judgements=(backwards,)))
    elif 1 < len(named) <= _MAX_NUMERALS_OFFERED_APART:
        [form] = forms.values()
        for value in named:
            others = tuple(one for one in named if one != value)
            judgements = struck_out(code, others, _as_denied(code, others), time), form.added(time, (value,))
            answers.append(Answer(f"only {value}", words.only(value), judgements=judgements))
    answers.append(Answer("no", words.denial(code), judgements=(denial,)))
    question = Question(" ".join([code, *map(str, named)]), text, tuple(answers))
    if code not in _OF_ONE_HAND:
        return question  # its spots come from a reading that is itself in doubt
    hands = [hand for hand in case.reading.hands if hand.tip in spots]
    rim = case.reading.face.radius
    around = [spot for hand in hands for spot in (hand.base, hand.base.towards(hand.tip, NUMERAL_RING * rim))]
    return replace(question, spots=spots, around=tuple(around))


def _as_denied(code: str, numerals: tuple[int | None, ...]) -> str:
    """For the list, where it is shown struck out."""
    kind = fault_kind_of(code).capitalize()
    return f"{kind}: the {listed(numerals)}." if numerals else f"{kind}."
