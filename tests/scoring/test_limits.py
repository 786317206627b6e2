"""Each rule of the rubric, just inside and just outside each of its limits."""

from dataclasses import replace

import pytest

from cdt_core import Limits
from cdt_core.clock.codes import CriterionCode, DoubtCode, FindingCode
from cdt_core.clock.elements import Hand
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.schemes import assess
from tests.clocks import ALL, FACE, at, codes, criterion, moved, reading, with_hub


@pytest.mark.parametrize(
    ("time", "hands", "step", "code"),
    [
        ("11:10", (11, 2.55), (0, 0.02), "minute_hand"),
        ("11:10", (11, 1.45), (0, -0.02), "minute_hand"),
        ("11:10", (10.45, 2), (-0.02, 0), "hour_hand"),
        ("11:10", (11.75, 2), (0.02, 0), "hour_hand"),
        ("2:29", (2.98, 5.8), (0.02, 0), "hour_hand"),
        ("2:30", (3, 6), (0.02, 0), "hour_hand"),
        ("4:50", (5.33, 10), (0.02, 0), "hour_hand"),
        ("12:00", (0.75, 12), (0.02, 0), "hour_hand"),
    ],
)
def test_a_hand_is_right_up_to_the_edge_of_its_window(time, hands, step, code):
    def stepped(sign):
        places = [place + sign * change for place, change in zip(hands, step, strict=True)]
        return assess(reading(hands=places), ClockTime.parse(time))

    assert (stepped(-1).score, stepped(1).score, stepped(1).decided_by) == (1, 3, code)


def test_the_hour_hands_window_widens_at_half_past():
    limits, drawn = Limits(hour_past_place=0), reading(hands=(2.9, 6))
    assert [assess(drawn, ClockTime(2, minute), limits=limits).score for minute in (29, 30)] == [3, 1]


def test_an_hour_hand_on_the_11_is_plainly_right_at_ten_to():
    assessment = assess(reading(hands=(11.04, 10)), ClockTime(10, 50))
    assert (assessment.score, assessment.needs_review) == (1, False)


@pytest.mark.parametrize(
    ("hands", "flags"),
    [
        ((11, 2.44), []),
        ((11, 2.46), [DoubtCode.MINUTE_HAND_NEAR_LIMIT]),
        ((11, 2.64), [DoubtCode.MINUTE_HAND_NEAR_LIMIT]),
        ((11, 2.66), []),
        ((10.56, 2), []),
        ((10.54, 2), [DoubtCode.HOUR_HAND_NEAR_LIMIT]),
    ],
)
def test_a_hand_within_a_tenth_of_its_limit_is_a_close_call(hands, flags):
    assert codes(assess(reading(hands=hands)).review_reasons) == flags


@pytest.mark.parametrize(
    ("offset", "score", "flagged"),
    [(0.40, 1, False), (0.42, 1, True), (0.47, 1, True), (0.49, 3, True), (0.55, 3, True), (0.56, 3, False)],
)
def test_the_hub_and_its_close_call(offset, score, flagged):
    assessment = assess(with_hub(reading(), at(6, offset)))
    assert (assessment.score, codes(assessment.review_reasons)) == (score, [DoubtCode.HUB_NEAR_LIMIT] * flagged)
    assert criterion(assessment, "hands_start_at_a_hub").spots == (at(6, offset),)


@pytest.mark.parametrize(("start", "score"), [(0.2, 1), (0.6, 3)])
def test_hands_that_start_far_out_and_apart_have_no_hub_between_them(start, score):
    drawn = reading(hands=(8, 4))
    hands = tuple(
        replace(hand, base=at(place, start), tip=at(place, 0.75))
        for hand, place in zip(drawn.hands, (8, 4), strict=True)
    )
    assert assess(replace(drawn, hands=hands), ClockTime(8, 20)).score == score


def opposed(hub_offset, bend=0.0):
    """The 11 and the 2 stand far apart, so hands that reach them lie in one line through the hub."""
    drawn = reading()
    hub = at(0, hub_offset)
    ends = {11: replace(hub, x=hub.x - 200), 2: replace(hub, x=hub.x + 200, y=hub.y - bend)}
    numerals = tuple(replace(one, centre=ends[one.value]) for one in drawn.numerals if one.value in ends)
    return with_hub(replace(drawn, numerals=numerals), hub)


@pytest.mark.parametrize(
    ("drawn", "one_line"),
    [
        (opposed(0), False),
        (opposed(0.29), False),
        (opposed(0.31), True),
        (opposed(0.31, 70), True),
        (opposed(0.31, 76), False),
    ],
)
def test_opposed_hands_are_one_line_only_away_from_the_centre(drawn, one_line):
    hub = criterion(assess(drawn), "hands_start_at_a_hub")
    assert (hub.values["one_line"], hub.outcome) == (one_line, "failed" if one_line else "met")


@pytest.mark.parametrize(("time", "one_line"), [("7:15", True), ("8:15", False)])
def test_hands_may_lie_in_one_line_at_a_time_that_calls_for_it(time, one_line):
    drawn, asked = opposed(0.35), ClockTime.parse(time)
    values = {11: asked.hour, 2: 3}
    drawn = replace(drawn, numerals=tuple(replace(one, value=values[one.value]) for one in drawn.numerals))
    assert criterion(assess(drawn, asked), "hands_start_at_a_hub").values["one_line"] is one_line


@pytest.mark.parametrize(("time", "flags"), [("12:00", 1), ("12:05", 1), ("12:06", 0), ("11:10", 0)])
def test_one_hand_may_hide_the_other_only_where_both_belong_together(time, flags):
    asked = ClockTime.parse(time)
    assessment = assess(reading(hands=(asked.hour,)), asked)
    assert (assessment.score, codes(assessment.review_reasons)) == (3, [DoubtCode.HIDDEN_HAND] * flags)
    assert not assess(reading(hands=()), asked).needs_review


def test_an_extra_hand_is_a_flagged_minor_fault_at_its_tip():
    assessment = assess(reading(hands=(11, 6, 2)))
    assert (assessment.score, assessment.decided_by) == (2, CriterionCode.TWO_HANDS)
    assert [(one.code, one.spots) for one in assessment.review_reasons] == [(DoubtCode.EXTRA_HAND, (at(6, 0.4 + 0.2),))]
    assert not assess(reading(hands=(11, 6, 9))).needs_review


def test_the_hour_goes_to_the_shorter_hand_when_either_would_fit():
    measures = assess(reading(hands=(12, 12)), ClockTime(12, 0)).measures
    assert (measures["hour_length_radii"], measures["minute_length_radii"]) == (0.4, 0.6)


def gap_after_twelve(gap_deg):
    """One wide gap, with the other numerals spread evenly over the rest of the ring."""
    first, last = 0.5 + gap_deg / 60, 12.5 - gap_deg / 60
    places = [first + (last - first) * index / 11 for index in range(12)]
    return reading(ALL, places, hands=(places[10], places[1]))


@pytest.mark.parametrize(
    ("gap_deg", "score", "flagged"),
    [(63, 2, False), (65, 2, True), (74, 2, True), (76, 4, True), (86, 4, True), (87, 4, False)],
)
def test_a_wide_gap_and_its_close_call(gap_deg, score, flagged):
    assessment = assess(gap_after_twelve(gap_deg))
    assert (assessment.score, codes(assessment.review_reasons)) == (score, [DoubtCode.SPACING_NEAR_LIMIT] * flagged)
    assert assessment.measures["widest_gap_deg"] == pytest.approx(gap_deg)


def test_a_gap_across_omitted_numerals_is_shared_among_its_steps():
    assessment = assess(reading([12, 3, 6, 9]))
    assert (assessment.measures["widest_gap_deg"], criterion(assessment, "spacing").outcome) == (30, "met")


@pytest.mark.parametrize(("shift_deg", "outcome"), [(44, "minor"), (46, "failed")])
def test_numerals_drawn_far_from_their_places_are_poor_spacing(shift_deg, outcome):
    shift = shift_deg / 30
    shifts = {1: -shift / 3, 2: -2 * shift / 3, 3: -shift, 4: -2 * shift / 3, 5: -shift / 3}
    assessment = assess(moved(shifts | {12 - value: -change for value, change in shifts.items()}))
    assert assessment.measures["max_displacement_deg"] == pytest.approx(shift_deg)
    assert criterion(assessment, "spacing").outcome == outcome


@pytest.mark.parametrize(
    ("turn_deg", "score", "flagged"),
    [(23, 2, False), (50, 2, False), (52, 2, True), (59, 2, True), (61, 4, True), (-61, 4, True)],
)
def test_a_turned_dial_is_not_also_uneven(turn_deg, score, flagged):
    assessment = assess(moved(dict.fromkeys(ALL, turn_deg / 30)))
    assert (assessment.score, assessment.decided_by) == (score, CriterionCode.TWELVE_AT_THE_TOP)
    assert criterion(assessment, "spacing").outcome == "met"
    assert codes(assessment.review_reasons) == [DoubtCode.DIAL_ASKEW] * flagged


def test_a_dial_turned_by_less_than_22_degrees_has_its_12_at_the_top():
    assert criterion(assess(moved(dict.fromkeys(ALL, 21 / 30))), "12_at_the_top").outcome == "met"


def changing(count, **change):
    drawn = reading()
    changed = [
        replace(one, **{name: make(one) for name, make in change.items()}) for one in drawn.numerals[3 : 3 + count]
    ]
    return replace(drawn, numerals=(*drawn.numerals[:3], *changed, *drawn.numerals[3 + count :]))


@pytest.mark.parametrize(("count", "reach", "score"), [(3, 1.04, 1), (3, 1.06, 2), (2, 1.06, 1)])
def test_three_numerals_outside_are_a_minor_fault(count, reach, score):
    assert assess(changing(count, centre=lambda one: at(one.value, reach))).score == score


@pytest.mark.parametrize(("count", "score"), [(1, 1), (2, 2)])
def test_two_inverted_numerals_are_a_minor_fault(count, score):
    assert assess(changing(count, inverted=lambda _: True)).score == score


def test_no_circle_is_a_minor_fault_and_nothing_lies_outside_it():
    assessment = assess(reading(reach=1.2, face=replace(FACE, kind="absent")))
    assert (assessment.score, assessment.measures["outside_count"], assessment.measures["face_aspect"]) == (2, 0, None)


@pytest.mark.parametrize(
    ("drawn", "score"),
    [
        (reading(ALL[5:], hands=()), 4),
        (reading(ALL[6:], hands=()), 5),
        (reading([2, *ALL[7:]]), 4),
        (reading([1, 2, 3, 3, *ALL[4:]], ALL), 4),
        (reading([1, 2, 3, 3, 6, 5, *ALL[6:]], ALL), 5),
        (reading([*ALL, 13, 14, 15, 16, 17], [*ALL, 0.5, 1.5, 2.5, 3.5, 4.5], hands=()), 4),
        (reading([*ALL, 13, 14, 15, 16, 1, None], [*ALL, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5], hands=()), 5),
    ],
)
def test_severe_is_three_kinds_or_six_numerals_with_the_time_wrong(drawn, score):
    assert assess(drawn).score == score


@pytest.mark.parametrize(
    ("values", "hands", "face", "score"),
    [
        ([12, 3], (), "drawn", 6),
        ([12, 3, 6], (), "absent", 5),
        ([12, 3, None], (), "drawn", 6),
        ([], (3,), "drawn", 5),
        ([], (3,), "absent", 6),
    ],
)
def test_a_clock_needs_three_numerals_or_a_face_with_a_hand(values, hands, face, score):
    drawn = reading(values, [12, 3, 6][: len(values)], hands=hands, face=replace(FACE, kind=face))
    assert assess(drawn).score == score


@pytest.mark.parametrize(
    ("values", "places", "order", "spacing"),
    [
        ([3, 6], [3, 6], "not_applicable", "not_applicable"),
        ([3, 6, 9], [3, 6, 9], "met", "not_applicable"),
        ([3, 6, 9, 12], [3, 6, 9, 12], "met", "met"),
        ([3, 6, 9, 12], [9, 6, 3, 12], "failed", "met"),
        ([3, 6, 9, 12], [3, 9, 6, 12], "failed", "not_applicable"),
    ],
)
def test_order_needs_three_numerals_and_spacing_four_in_order(values, places, order, spacing):
    assessment = assess(reading(values, places))
    assert [criterion(assessment, code).outcome for code in ("clockwise_order", "spacing")] == [order, spacing]


@pytest.mark.parametrize(("values", "found"), [([3, 6, 9], False), ([3, 6, 9, 12], True)])
def test_it_takes_four_numerals_to_run_counter_clockwise(values, found):
    findings = codes(assess(reading(values, [12 - value for value in values], hands=())).findings)
    assert (FindingCode.COUNTER_CLOCKWISE in findings) is found


@pytest.mark.parametrize(("places", "found"), [([0, 2, 4, 7.1], False), ([0, 2, 4, 6.9], True), ([0, 2, 4], False)])
def test_a_half_is_empty_from_150_degrees_and_four_numerals(places, found):
    findings = assess(reading([12, 2, 4, 7][: len(places)], places, hands=())).findings
    assert [(one.code, round(one.values["middle_deg"])) for one in findings] == [(FindingCode.EMPTY_HALF, 284)] * found


@pytest.mark.parametrize(
    ("time", "minute", "found"),
    [("5:10", 10.49, True), ("5:10", 9.51, True), ("5:10", 9.49, False), ("5:15", 3.9, False)],
)
def test_a_hand_is_stimulus_bound_within_half_a_numeral_of_the_spoken_one(time, minute, found):
    findings = assess(reading(hands=(5, minute)), ClockTime.parse(time)).findings
    assert codes(findings) == [FindingCode.STIMULUS_BOUND_HAND] * found


def with_length_ratio(ratio):
    return replace(reading(), hands=(Hand(100, FACE.centre, at(11, 0.5 * ratio)), Hand(101, FACE.centre, at(2, 0.5))))


@pytest.mark.parametrize(("ratio", "found"), [(1.17, False), (1.19, True)])
def test_lengths_are_reversed_only_if_clearly_so(ratio, found):
    assert codes(assess(with_length_ratio(ratio)).findings) == [FindingCode.REVERSED_LENGTHS] * found


@pytest.mark.parametrize(
    ("item", "earns", "misses"),
    [
        ("moca_contour", reading(face=replace(FACE, closure=0.93)), reading(face=replace(FACE, closure=0.92))),
        ("moca_contour", reading(face=replace(FACE, aspect=0.72)), reading(face=replace(FACE, aspect=0.71))),
        ("moca_contour", reading(face=replace(FACE, wobble=0.06)), reading(face=replace(FACE, wobble=0.061))),
        ("moca_contour", reading(), reading(face=replace(FACE, kind="absent"))),
        ("moca_numerals", gap_after_twelve(74), gap_after_twelve(76)),
        ("moca_hands", with_length_ratio(0.84), with_length_ratio(0.86)),
        ("moca_hands", with_hub(reading(), at(11, 0.29)), with_hub(reading(), at(11, 0.31))),
        ("mini_cog_clock", with_hub(reading(), at(6, 0.47)), with_hub(reading(), at(6, 0.49))),
        ("mini_cog_clock", reading(), reading(hands=(11, 2, 6))),
        ("mini_cog_clock", reading(), reading(ALL, [12 - value for value in ALL], hands=(1, 10))),
    ],
)
def test_the_other_scales_items(item, earns, misses):
    [full], [none] = ([one for one in assess(drawn).other_scales if one.code == item] for drawn in (earns, misses))
    assert (full.points, none.points) == (full.out_of, 0)
