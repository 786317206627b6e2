"""What is unsure is asked one question at a time, and one press answers it."""

from dataclasses import replace

import pytest

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutHand, PutNumeral, Remove
from cdt_core.clock.elements import Alternative, Hand
from cdt_core.clock.reading import other_numerals_doubt
from cdt_core.clock.statements import Doubt
from cdt_core.review import commands
from cdt_core.review.apply import apply
from cdt_core.review.encounter import Details, Encounter, HeldCase
from cdt_core.review.questions import open_questions
from cdt_core.review.refusals import Reason
from cdt_core.review.sources import Page, Source
from cdt_core.review.unsaved import Kind
from cdt_core.wording.faults import fault_text
from tests.clocks import ALL, FACE, at, reading
from tests.review.making import DAY, case_with, done, on_case, signing, unsaved_kinds


def opened(drawn):
    held = HeldCase(replace(case_with(), machine_reading=drawn).rescored(), Page(Source("test", "file")))
    return done(Encounter(details=Details(date=DAY)), lambda now: commands.AddCase(now.id, held))


def may_be(drawn, others, probability=0.3):
    """With one other reading, in which the numerals at these indices have these values."""
    numerals = list(drawn.numerals)
    for index, other in others.items():
        shapes = Alternative(numerals[index].value, 0.6), Alternative(other, 0.4)
        numerals[index] = replace(numerals[index], confidence=0.6, alternatives=shapes)
    marks = [(numerals[index].centre, numerals[index].value, other) for index, other in others.items()]
    changes = tuple(PutNumeral(replace(numerals[index], value=other)) for index, other in others.items())
    doubt = other_numerals_doubt(FACE, marks, changes, probability)
    return replace(drawn, numerals=tuple(numerals), doubts=(*drawn.doubts, doubt))


def with_a_possible_hand(drawn, place):
    hand = Hand(200, FACE.centre, at(place, 0.6), 0.3)
    doubt = Doubt(DoubtCode.MAYBE_ANOTHER_HAND, {"towards_hour": place}, {}, (hand.tip,), None, 0.3, (PutHand(hand),))
    return replace(drawn, doubts=(*drawn.doubts, doubt))


def asked(encounter):
    return [question.text for question in open_questions(encounter.cases[0].case)]


def pressing(label):
    def command(now):
        question = open_questions(now.cases[0].case)[0]
        key = next((answer.key for answer in question.answers if answer.label == label), label)
        return commands.AnswerQuestion(now.id, now.cases[0].id, question.key, key)

    return command


def faults(encounter):
    return list(map(fault_text, encounter.cases[0].case.faults))


NINE_FOR_EIGHT = may_be(reading([*ALL[:7], 9, *ALL[8:]], ALL), {7: 8})


@pytest.mark.parametrize(
    ("label", "score", "stated"),
    [
        ("8", 1, []),
        ("9", 4, ["The 8 is missing.", "The 9 is written twice."]),
        ("No numeral", 4, ["The 8 is missing."]),
        ("14", 4, ["The 8 is missing.", "The numerals go beyond 12, with 14."]),
        ("?", 4, ["The 8 is missing.", "One numeral is illegible."]),
    ],
)
def test_one_press_settles_a_numeral_and_every_fault_that_rested_on_it(label, score, stated):
    before = opened(NINE_FOR_EIGHT)
    [question] = open_questions(before.cases[0].case)
    assert (question.text, question.decisive) == ("What is the mark near 8 o'clock?", True)
    assert [answer.label for answer in question.answers] == ["9", "8", "No numeral"]
    after = done(before, pressing(label))
    case = after.cases[0].case
    assert (case.score_range, case.needs_review, faults(after), asked(after)) == ((score, score), False, stated, [])
    assert Kind.CORRECTIONS in unsaved_kinds(after)


def test_the_question_that_matters_most_is_first_and_one_that_no_longer_matters_goes():
    unsure = opened(with_a_possible_hand(NINE_FOR_EIGHT, 6))
    assert asked(unsure) == ["What is the mark near 8 o'clock?"]
    assert asked(done(unsure, pressing("8"))) == ["Is the line towards 6 o'clock a hand?"]
    unsure = opened(may_be(NINE_FOR_EIGHT, {2: 5}, probability=0.4))
    assert asked(unsure)[0] == "What is the mark near 8 o'clock?"


def test_answering_for_one_of_two_swapped_numerals_leaves_the_other_a_question():
    swapped = may_be(reading([1, 2, 3, 9, 5, 6, 7, 8, 4, 10, 11, 12], ALL), {3: 4, 8: 9})
    half = done(opened(swapped), pressing("4"))
    assert half.cases[0].case.sure_faults == () and asked(half) == ["What is the mark near 9 o'clock?"]
    assert done(half, pressing("9")).cases[0].case.score == 1


@pytest.mark.parametrize(("label", "score"), [("Yes", 1), ("No", 3)])
def test_a_line_is_a_hand_or_is_not(label, score):
    after = done(opened(with_a_possible_hand(reading(hands=(11,)), 2)), pressing(label))
    assert (after.cases[0].case.score_range, asked(after)) == ((score, score), [])


def test_a_hand_that_is_confirmed_stays_as_it_was_read():
    drawn = reading()
    doubt = Doubt(DoubtCode.MAYBE_NO_HAND, {"towards_hour": 2}, {}, (), None, 0.3, (Remove(drawn.hands[1].id),))
    case = done(opened(replace(drawn, doubts=(doubt,))), pressing("Yes")).cases[0].case
    assert (case.reading.hands, case.needs_review) == (drawn.hands, False)
    assert case.changes_in_words == ["The hand pointing at the 2 was confirmed."]


@pytest.mark.parametrize(
    ("label", "stated"),
    [
        ("Yes", ["The 3 and 8 are missing (added by the clinician)."]),
        ("Only the 8", ["The 8 is missing (added by the clinician)."]),
        ("No", []),
    ],
)
def test_where_no_one_mark_is_in_doubt_the_fault_itself_is_asked_about(label, stated):
    unread = reading([value for value in ALL if value not in (3, 8)], doubts=(Doubt(DoubtCode.STRAY_NUMERAL_INK),))
    assert asked(opened(unread)) == ["Are the 3 and 8 missing?"]
    after = done(opened(unread), pressing(label))
    assert (faults(after), asked(after), after.cases[0].case.corrections) == (stated, [], ())
    assert asked(done(after, on_case(commands.Undo))) == ["Are the 3 and 8 missing?"]


def test_a_second_press_does_not_answer_the_next_question():
    before = opened(with_a_possible_hand(NINE_FOR_EIGHT, 6))
    press = pressing("8")(before)
    assert apply(apply(before, press), press).reason == Reason.NOT_ASKED


def test_an_answer_is_a_result_that_an_earlier_signature_cannot_cover():
    before = opened(NINE_FOR_EIGHT)
    assert apply(done(before, pressing("8")), signing()(before)).reason == Reason.CHANGED_BEFORE_SIGNING
    assert asked(done(before, signing())) == []
