"""A fault is stated only if a misreading could not have made it. Any other is a question about a spot."""

from dataclasses import replace

import pytest

from cdt_core.case import case_file
from cdt_core.case.case import Origin, Settings
from cdt_core.clock.codes import CriterionCode, DoubtCode, FaultCode, FindingCode
from cdt_core.clock.corrections import PutHand, PutNumeral, Remove
from cdt_core.clock.elements import Alternative, Hand
from cdt_core.clock.other_scales import totals
from cdt_core.clock.reading import other_numerals_doubt
from cdt_core.clock.statements import Doubt
from cdt_core.clock.time import ClockTime
from cdt_core.load_models import load_reader
from cdt_core.pipeline import score_drawing
from cdt_core.scoring.changes import fault_changes
from cdt_core.scoring.schemes import assess
from cdt_core.synth.clock import generate
from cdt_core.synth.plan import ClockPlan
from cdt_core.synth.sketches import SKETCHES, sample_sketch
from cdt_core.wording.copy_task import copy_in_words
from cdt_core.wording.criteria import criterion_detail, outcome_in_words
from cdt_core.wording.faults import fault_text, lettered
from cdt_core.wording.other_scales import points_in_words, scale_grounds
from cdt_core.wording.verdict import main_reason
from tests.clocks import ALL, FACE, at, clock, codes, reading, scored

NINE_FOR_EIGHT = [1, 2, 3, 4, 5, 6, 7, 9, 9, 10, 11, 12]
NO_FOUR = [value for value in ALL if value != 4]


def shaped(drawn, index, **shares):
    """With what the shape of one numeral says, as in `v9=0.6`."""
    alternatives = tuple(Alternative(int(name[1:]), share) for name, share in shares.items())
    numerals = list(drawn.numerals)
    numerals[index] = replace(numerals[index], confidence=0.9, alternatives=alternatives)
    return replace(drawn, numerals=tuple(numerals))


def or_else(drawn, index, value, probability=0.3):
    """With another plausible value for one numeral."""
    numeral = drawn.numerals[index]
    change = PutNumeral(replace(numeral, value=value)) if value else Remove(numeral.id)
    doubt = other_numerals_doubt(FACE, [(numeral.centre, numeral.value, value)], (change,), probability)
    return doubting(shaped(drawn, index, **{f"v{numeral.value}": 0.9}), doubt)


def doubting(drawn, *doubts):
    return replace(drawn, doubts=(*drawn.doubts, *doubts))


def stray_ink(*hours):
    return Doubt(DoubtCode.STRAY_NUMERAL_INK, {"outer_hours": hours}, spots=(at(hours[0]),))


def shapeless(drawn):
    for index, numeral in enumerate(drawn.numerals):
        drawn = shaped(drawn, index, **{f"v{numeral.value}": 0.3})
    return drawn


def stated(drawn):
    return [fault_text(fault) for fault in assess(drawn).faults if fault.sure]


def asked(drawn):
    return [fault_text(fault) for _, fault in lettered(assess(drawn).faults) if not fault.sure]


def test_faults_of_plain_numerals_are_stated():
    drawn = reading(NINE_FOR_EIGHT, ALL)
    assert (stated(drawn), asked(drawn)) == (["The 8 is missing.", "The 9 is written twice."], [])
    assert assess(drawn).score_range == (4, 4)


def test_one_doubtful_numeral_makes_one_question_and_no_statement():
    drawn = or_else(reading(NINE_FOR_EIGHT, ALL), 7, 8)
    result = assess(drawn)
    assert (stated(drawn), asked(drawn)) == ([], ["Is the mark near 8 o'clock a 9 or an 8?"])
    assert main_reason(result) == "Some of the dial could not be read for certain."
    assert (result.score_range, result.needs_review, result.findings) == ((1, 4), True, ())
    assert criterion_detail(result.criterion(CriterionCode.ALL_NUMERALS_PRESENT)).startswith("This rests on a reading")


def test_a_sure_verdict_with_an_unsure_reason_needs_no_flag():
    result = assess(or_else(reading(NINE_FOR_EIGHT, ALL, hands=()), 7, 8))
    assert (result.score_range, result.needs_review) == ((3, 4), False)
    assert main_reason(result) == (
        "There are no hands. They belong at the 11 and at the 2. Some of the dial could not be read for certain."
    )


def test_a_fault_is_split_into_its_sure_and_its_unsure_numerals():
    values = [1, 2, 3, 5, 6, 7, 9, 9, 10, 11, 12]
    drawn = or_else(reading(values, NO_FOUR), 6, 8)
    omitted = [(one.numerals, one.sure) for one in assess(drawn).faults if one.code == FaultCode.OMITTED_NUMERALS]
    assert (omitted, main_reason(assess(drawn))) == ([((4,), True), ((8,), False)], "The 4 is missing.")


@pytest.mark.parametrize("index", [7, 8])
def test_a_numeral_is_not_repeated_if_either_one_has_an_unclear_shape(index):
    drawn = shaped(reading(NINE_FOR_EIGHT, ALL), index, v9=0.7, v4=0.2)
    assert stated(drawn) == ["The 8 is missing."] and assess(drawn).findings == ()


def test_a_numeral_is_not_missing_while_a_shapeless_mark_could_be_it():
    assert stated(shaped(reading(NINE_FOR_EIGHT, ALL), 7, v9=0.3, v2=0.2)) == []


def test_an_unclear_numeral_that_its_neighbour_counts_up_to_unsettles_nothing():
    assert stated(shaped(reading(NO_FOUR), 8, v10=0.3, v4=0.2)) == ["The 4 is missing."]


@pytest.mark.parametrize(("hour", "is_sure"), [(4, False), (5, False), (9, True)])
def test_unread_ink_can_be_a_missing_numeral_only_where_that_belongs(hour, is_sure):
    drawn = doubting(reading(NO_FOUR), stray_ink(hour))
    assert (stated(drawn), asked(drawn)) == ((["The 4 is missing."], []) if is_sure else ([], ["Is the 4 missing?"]))


def test_a_dial_of_unclear_shapes_is_described_by_where_they_stand():
    crowded = shapeless(reading([1, 2, 2, 4, 7, 6, 8], [1, 1.7, 2.4, 3, 3.6, 4.3, 5], hands=(1.7, 3)))
    assert main_reason(assess(doubting(crowded, stray_ink(3)))).startswith(
        "The left side of the dial is empty. Some of"
    )
    assert stated(doubting(crowded, stray_ink(9))) == []


def test_a_persons_correction_settles_the_question():
    drawn = or_else(reading(NINE_FOR_EIGHT, ALL), 7, 8)
    confirmed = drawn.corrected([PutNumeral(replace(drawn.numerals[7], confidence=1.0, alternatives=()))])
    assert (stated(confirmed), asked(confirmed)) == (["The 8 is missing.", "The 9 is written twice."], [])


@pytest.mark.parametrize("code", [DoubtCode.TOO_SMALL, DoubtCode.OFF_THE_IMAGE, DoubtCode.OTHER_SCRIPT])
def test_nothing_is_stated_of_a_picture_that_cannot_be_read(code):
    result = assess(doubting(reading(NINE_FOR_EIGHT, ALL, hands=(11, 10)), Doubt(code)))
    assert result.faults and not any(fault.sure for fault in result.faults)
    assert (result.findings, result.time_shown) == ((), None)


def test_a_hand_is_not_missing_while_a_line_or_unread_ink_could_be_it():
    one_hand = reading(hands=(11,))
    other = PutHand(Hand(200, FACE.centre, at(2, 0.6)))
    line = Doubt(DoubtCode.MAYBE_ANOTHER_HAND, {"towards_hour": 2}, spots=(at(2),), probability=0.2, changes=(other,))
    assert asked(doubting(one_hand, line)) == ["Is the line towards 2 o'clock a hand?"]
    assert stated(doubting(one_hand, Doubt(DoubtCode.STRAY_HAND_INK, {"inner_hours": (7,)}))) == []


def test_counter_clockwise_is_stated_if_the_sure_numerals_show_it():
    drawn = or_else(reading(ALL, [12 - value for value in ALL], hands=(1, 10)), 4, 3)
    assert stated(drawn) == ["The numerals run counter-clockwise."]
    assert codes(assess(drawn).findings) == [FindingCode.COUNTER_CLOCKWISE]


def test_the_other_scales_give_a_range_and_only_the_grounds_that_are_sure():
    mini_cog, moca, *_ = totals(assess(or_else(reading(NINE_FOR_EIGHT, ALL), 7, 8)).other_scales)
    assert (points_in_words(mini_cog), points_in_words(moca)) == ("0 to 2 of 2", "2 or 3 of 3")
    assert "missing" not in scale_grounds(moca) and "in doubt" in scale_grounds(moca)


def test_an_unsure_fault_is_neither_gone_nor_new():
    sure, unsure, good = map(assess, (reading(NO_FOUR), doubting(reading(NO_FOUR), stray_ink(4)), reading()))
    assert codes(fault_changes(sure, good).gone) == [FaultCode.OMITTED_NUMERALS]
    assert (
        fault_changes(unsure, good).gone == fault_changes(sure, unsure).gone == fault_changes(good, unsure).added == ()
    )
    assert copy_in_words(fault_changes(sure, unsure), sure.faults, unsure=False) == (
        "The copy may have missing numerals, which could not be read for certain."
    )


@pytest.mark.parametrize(
    ("hands", "shown"),
    [((11, 2), "11:10"), ((5, 2), "5:10"), ((5.2, 2), "5:10"), ((4.7, 8), "4:40"), ((4, 8), "4:40"), ((3, 12), "3:00")],
)
def test_the_time_that_the_hands_show(hands, shown):
    assert assess(reading(hands=hands)).time_shown == ClockTime.parse(shown)


def test_hands_show_no_time_unless_they_are_two_and_can_be_told_apart():
    equal = replace(reading(), hands=(Hand(100, FACE.centre, at(5, 0.5)), Hand(101, FACE.centre, at(2, 0.5))))
    unclear = [reading(hands=(5,)), reading(hands=(5, 2, 8)), equal]
    assert [assess(drawn).time_shown for drawn in unclear] == [None] * 3


@pytest.mark.parametrize(
    ("plan", "offered"),
    [
        ({"hands": (5.1, 2)}, "5:10"),
        ({"hands": (11.1, 10)}, None),
        ({"hands": (10, 11)}, None),
        ({"hands": (5.8, 10)}, None),
        ({"hands": (5.1, 2), "values": (*range(1, 7), 6, *range(8, 13))}, None),
        ({}, None),
    ],
)
def test_another_time_is_offered_for_a_good_dial_and_never_assumed(plan, offered):
    case = scored(clock(**plan).image())
    assert (case.to_dict()["other_time"], case.passed) == (offered, not plan)
    assert ("The hands show 5:10. Was that the time you asked for?" in case.summary()) is bool(offered)


def test_questions_and_ranges_are_in_the_json_and_outlast_saving():
    case = scored(clock("repeated").image())
    index = next(index for index, one in enumerate(case.reading.numerals) if one.value == 4)
    case = replace(case, machine_reading=or_else(case.reading, index, 5)).rescored()
    [opened] = case_file.load(case_file.dump(case), "test")
    line = opened.to_dict()
    assert line == case.to_dict() and line["score_range"][1] == 4 and "omitted_numerals" not in line["fault_codes"]
    assert [(one["code"], one["sure"], one["numerals"]) for one in line["faults"]][-2:] == [
        ("omitted_numerals", False, [5]),
        ("repeated_numerals", False, [4]),
    ]


def test_a_signature_settles_the_score():
    case = scored(clock("omitted").image())
    case = replace(case, machine_reading=doubting(case.reading, stray_ink(7))).rescored()
    assert (case.score_range, case.signed(4).score_range) == ((1, 4), (4, 4))


def test_a_ring_of_strokes_is_not_read_as_numerals():
    def stroke(character, rng):
        return [rng.normal(0, 0.02, (8, 2)) + [[0, y / 7 - 0.5] for y in range(8)]]

    plan = ClockPlan(values=(1,) * 12, turned_with_rim=True)
    line = scored(generate(plan, 0, stroke).image()).to_dict()
    assert (line["numerals"], line["passed"]) == ([], False)
    assert "Are the strokes round the dial ticks, or is each a 1?" in [fault["text"] for fault in line["faults"]]


def test_on_a_dial_that_could_not_be_read_even_a_criterion_that_is_met_says_so():
    assessment = assess(reading(doubts=(Doubt(DoubtCode.TOO_SMALL, {"width_px": 80}),)))
    hedged = {one.code: "in doubt" in criterion_detail(one) for one in assessment.criteria}
    assert outcome_in_words(assessment.criterion("minute_hand")) == "Met, as read"
    assert (hedged["minute_hand"], hedged["clockwise_order"], hedged["one_circle"]) == (True, True, False)


def test_a_dial_that_could_not_be_read_is_not_surely_a_five():
    assessment = assess(reading([1, 2, 3], hands=(), doubts=(Doubt(DoubtCode.TOO_SMALL, {"width_px": 80}),)))
    assert (assessment.score, assessment.score_range) == (5, (4, 5))


@pytest.mark.parametrize("name", SKETCHES)
def test_a_sketch_of_something_else_may_always_be_a_six(name):
    [case] = score_drawing(sample_sketch(name), Origin(name), Settings(), load_reader())
    assert case.score_range[1] == 6
