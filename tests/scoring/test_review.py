"""When a person must look, when a reading is incomplete, and what may then be said of it."""

from dataclasses import replace

import pytest

from cdt_core.clock.codes import DoubtCode, FindingCode
from cdt_core.clock.corrections import PutHand, PutNumeral, Remove
from cdt_core.clock.elements import Hand
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.schemes import assess
from cdt_core.wording.remarks import review_reason_text
from tests.clocks import ALL, FACE, at, codes, reading

ANY_INK, HAND_INK, NUMERAL_INK = DoubtCode.UNEXPLAINED_INK, DoubtCode.STRAY_HAND_INK, DoubtCode.STRAY_NUMERAL_INK
NO_SEVEN = ALL[:6] + ALL[7:]
CROWDED = [0.5 * value for value in range(1, 12)] + [0]


def doubting(drawn, *doubts):
    return replace(drawn, doubts=tuple(one if isinstance(one, Doubt) else Doubt(one) for one in doubts))


def otherwise(*changes, probability=0.3):
    values = {"read": (7,), "other": (1,), "near_hours": (7,)}
    return Doubt(DoubtCode.OTHER_NUMERALS, values, spots=(at(7),), probability=probability, changes=changes)


def with_extras(count):
    return reading([*ALL, *range(13, 13 + count)], [*ALL, *(index + 4.5 for index in range(count))])


SEVEN_AS_ONE = PutNumeral(replace(reading().numerals[6], value=1))


@pytest.mark.parametrize(
    ("drawn", "ink", "flagged"),
    [
        (reading(), [ANY_INK], True),
        (reading(), [HAND_INK], True),
        (reading(NO_SEVEN), [NUMERAL_INK], True),
        (reading(NO_SEVEN), [ANY_INK], True),
        (reading(NO_SEVEN), [HAND_INK], False),
        (reading(NO_SEVEN, hands=()), [NUMERAL_INK, ANY_INK], False),
        (reading(NO_SEVEN, hands=(11, 10)), [NUMERAL_INK], False),
        (reading(NO_SEVEN, hands=(11, 2.6)), [NUMERAL_INK], True),
        (reading(NO_SEVEN, hands=()), [NUMERAL_INK, HAND_INK], True),
        (reading(hands=()), [HAND_INK], True),
        (reading(hands=(11,)), [ANY_INK], True),
        (reading(hands=(11,)), [NUMERAL_INK], False),
        (reading(ALL, CROWDED, hands=(5.5, 1)), [NUMERAL_INK], True),
        (reading(ALL, CROWDED, hands=(11, 2)), [NUMERAL_INK], True),
        (with_extras(4), [NUMERAL_INK], True),
        (with_extras(5), [NUMERAL_INK], False),
    ],
)
def test_unread_ink_is_flagged_only_if_some_reading_of_it_could_pass(drawn, ink, flagged):
    assessment = assess(doubting(drawn, *ink))
    assert (codes(assessment.review_reasons), assessment.reading_complete) == (ink if flagged else [], False)


def test_numerals_without_a_face_are_complete_but_flagged_if_they_could_pass():
    assessment = assess(doubting(reading(NO_SEVEN), DoubtCode.NO_FACE))
    assert (codes(assessment.review_reasons), assessment.reading_complete) == ([DoubtCode.NO_FACE], True)


@pytest.mark.parametrize(("inked_hours", "flagged"), [((7,), False), ((7, 8, 9, 10, 11), True)])
def test_unread_ink_can_fill_only_the_stretch_of_the_dial_where_it_lies(inked_hours, flagged):
    right_half = reading([*ALL[:6], 12])
    assert assess(doubting(right_half, Doubt(NUMERAL_INK, {"outer_hours": inked_hours}))).needs_review == flagged


@pytest.mark.parametrize(("inked_hour", "flagged"), [(1, True), (3, True), (4, False), (8, False)])
def test_unread_ink_can_be_a_missing_hand_only_if_it_lies_that_way(inked_hour, flagged):
    drawn = doubting(reading(hands=(11,)), Doubt(HAND_INK, {"inner_hours": (inked_hour,)}))
    assert assess(drawn).needs_review == flagged


@pytest.mark.parametrize(
    ("code", "complete"),
    [
        (DoubtCode.TOO_SMALL, False),
        (DoubtCode.OFF_THE_IMAGE, False),
        (DoubtCode.OTHER_SCRIPT, False),
        (DoubtCode.MIRRORED, True),
        (DoubtCode.MAYBE_ANOTHER_CLOCK, True),
    ],
)
def test_a_doubt_of_the_whole_drawing_is_flagged_however_badly_it_fails(code, complete):
    assessment = assess(doubting(reading([12, 3, 6, 9], hands=()), code))
    assert (assessment.score, codes(assessment.review_reasons), assessment.reading_complete) == (5, [code], complete)


def test_another_reading_is_raised_if_it_changes_the_verdict():
    [reason] = assess(doubting(reading(), otherwise(SEVEN_AS_ONE))).review_reasons
    assert review_reason_text(reason) == "The 7 near 7 o'clock may be a 1. The score would then be 4."


@pytest.mark.parametrize(("probability", "plausible"), [(0.099, False), (0.1, True)])
def test_another_reading_is_plausible_from_one_in_ten(probability, plausible):
    assessment = assess(doubting(reading(), otherwise(SEVEN_AS_ONE, probability=probability)))
    assert (assessment.needs_review, assessment.reading_complete) == (plausible, not plausible)


@pytest.mark.parametrize("change", [SEVEN_AS_ONE, Remove(6)])
def test_a_clock_can_fail_for_certain_with_an_incomplete_reading(change):
    assessment = assess(doubting(reading(hands=()), otherwise(change)))
    assert (assessment.needs_review, assessment.reading_complete) == (False, False)


def test_a_doubt_of_a_hand_leaves_the_numerals_complete():
    assessment = assess(doubting(reading(), otherwise(Remove(100))))
    assert (assessment.needs_review, assessment.reading_complete) == (True, True)


def test_another_reading_that_is_a_close_call_is_raised():
    extra = otherwise(PutHand(Hand(102, FACE.centre, at(6))))
    assert [reason.score_otherwise for reason in assess(doubting(reading(), extra)).review_reasons] == [2]
    assert codes(assess(doubting(reading(hands=(11, 2.5)), extra)).review_reasons) == [DoubtCode.MINUTE_HAND_NEAR_LIMIT]


def test_the_three_likeliest_other_readings_are_shown():
    doubts = [otherwise(Remove(index), probability=0.2 + index / 100) for index in range(5)]
    assert [reason.changes[0].id for reason in assess(doubting(reading(), *doubts)).review_reasons] == [4, 3, 2]


def test_confirming_a_numeral_settles_its_doubt():
    assessment = assess(doubting(reading(), otherwise(SEVEN_AS_ONE)).corrected([PutNumeral(reading().numerals[6])]))
    assert (assessment.needs_review, assessment.reading_complete) == (False, True)


def test_no_finding_rests_on_unread_ink():
    half = reading(ALL[:6], hands=(11, 10))
    assert codes(assess(half).findings) == [FindingCode.STIMULUS_BOUND_HAND, FindingCode.EMPTY_HALF]
    assert codes(assess(doubting(half, NUMERAL_INK)).findings) == [FindingCode.STIMULUS_BOUND_HAND]


def test_no_finding_rests_on_a_numeral_that_may_be_another():
    repeated = reading().corrected([SEVEN_AS_ONE])
    assert codes(assess(doubting(repeated, otherwise(Remove(3)))).findings) == [FindingCode.PERSEVERATION]
    assert assess(doubting(repeated, otherwise(PutNumeral(reading().numerals[6])))).findings == ()


def test_a_new_numeral_never_takes_the_id_of_a_hand_or_of_a_doubted_mark():
    assert doubting(reading(), otherwise(Remove(3))).unused_id() == 102
    assert doubting(reading(), otherwise(PutHand(Hand(102, FACE.centre, at(6))))).unused_id() == 103
    assert reading([], hands=()).unused_id() == 1


def test_another_reading_that_is_a_close_call_at_the_same_score_names_no_other_score():
    drawn = reading(hands=(10, 2))
    near_the_limit = PutHand(replace(drawn.hands[0], tip=at(10.4, 0.4)))
    assessment = assess(doubting(drawn, otherwise(near_the_limit)))
    [reason] = assessment.review_reasons
    assert (assessment.score, review_reason_text(reason)) == (3, "The 7 near 7 o'clock may be a 1.")


@pytest.mark.parametrize(("towards", "flagged"), [(2, True), (7, False)])
def test_a_doubted_hand_counts_beside_unread_numerals_only_if_it_could_be_right(towards, flagged):
    hand = Hand(101, FACE.centre, at(towards))
    maybe = Doubt(DoubtCode.MAYBE_ANOTHER_HAND, spots=(hand.tip,), probability=0.3, changes=(PutHand(hand),))
    assert assess(doubting(reading(NO_SEVEN, hands=(11,)), NUMERAL_INK, maybe)).needs_review == flagged


@pytest.mark.parametrize(("probability", "flagged"), [(0.45, True), (0.3, False)])
def test_two_doubts_that_only_together_give_a_pass_are_flagged_if_plausible_together(probability, flagged):
    good = reading()
    misread = good.corrected((SEVEN_AS_ONE, Remove(good.hands[1].id)))
    numeral = otherwise(PutNumeral(good.numerals[6]), probability=probability)
    hand = Doubt(DoubtCode.MAYBE_ANOTHER_HAND, probability=probability, changes=(PutHand(good.hands[1]),))
    assessment = assess(doubting(misread, numeral, hand))
    assert (assessment.score, assessment.review_reasons) == (4, (numeral, hand) if flagged else ())
