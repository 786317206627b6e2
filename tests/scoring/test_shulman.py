from dataclasses import replace

import pytest

from cdt_core import Limits
from cdt_core.clock.codes import CriterionCode, DoubtCode, FindingCode
from cdt_core.clock.elements import Face, Hand
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.counterfactual import smallest_improvement
from cdt_core.scoring.schemes import assess
from cdt_core.wording.criteria import criterion_name
from cdt_core.wording.improvement import improvement_text
from tests.clocks import ALL, FACE, at, codes, criterion, moved, reading, with_hub

CROWDED = [0.5 * value for value in range(1, 12)] + [0]


def faulted(assessment):
    return [criterion_name(criterion) for criterion in assessment.criteria if criterion.outcome in ("minor", "failed")]


@pytest.mark.parametrize(
    ("drawn", "score", "criteria"),
    [
        (reading(), 1, []),
        (reading(hands=(2, 11)), 1, []),
        (reading(places=[0.7, 1.5, 2.3, 3.2, 4.4, 6, 7.4, 8.4, 9.2, 10, 11, 12], hands=(11, 1.5)), 2, ["Spacing"]),
        (reading(reach=1.2), 2, ["Numerals inside and upright"]),
        (reading(spokes=True), 2, ["No guide spokes"]),
        (reading(places=[v + 1 for v in ALL], hands=(12, 3)), 2, ["12 at the top"]),
        (reading(hands=(11, 10)), 3, ["Minute hand"]),
        (reading(hands=(10, 2)), 3, ["Hour hand"]),
        (reading(hands=(11,)), 3, ["Two hands"]),
        (reading(hands=()), 3, ["Two hands"]),
        (reading([v for v in ALL if v != 7]), 4, ["All numerals present"]),
        (reading([*ALL, 5], [*ALL, 5.5]), 4, ["No extra numerals"]),
        (reading([*ALL, 13], [*ALL, 0.5]), 4, ["No extra numerals"]),
        (reading([*ALL, None], [*ALL, 5.5]), 4, ["No extra numerals"]),
        (reading([1, 2, 3, 5, 4, *ALL[5:]], ALL), 4, ["Clockwise order"]),
        (reading(ALL, [12 - v for v in ALL], hands=(1, 10)), 4, ["Clockwise order"]),
    ],
)
def test_each_error_has_its_score_and_criterion(drawn, score, criteria):
    assessment = assess(drawn)
    assert (assessment.score, faulted(assessment), assessment.needs_review) == (score, criteria, False)


def test_disorder_is_moderate_alone_and_severe_together():
    assert assess(reading(ALL, CROWDED, hands=(5.5, 1))).score == 4
    assert assess(reading([12, 3, 6, 9])).score == 4
    assert assess(reading([12, 3, 6, 9], hands=())).score == 5
    assert assess(reading([1, 3, 2, 4, 4, 7, 8], [1, 2, 3, 4, 5, 6, 7])).score == 5


@pytest.mark.parametrize("scheme", ["shulman", "suermann"])
def test_a_six_is_always_flagged(scheme):
    assessment = assess(reading([], hands=()), scheme=scheme)
    assert (assessment.score, assessment.needs_review) == (6, True)


def test_an_oval_face_is_not_uneven_spacing():
    even = reading()
    oval = replace(even, numerals=tuple(replace(n, centre=at(n.value, width=1.4)) for n in even.numerals), hands=())
    assert "Spacing" in faulted(assess(oval))
    assert "Spacing" not in faulted(assess(replace(oval, face=Face(FACE.centre, 300, aspect=1 / 1.96, tilt_deg=90))))


def test_hands_are_judged_against_the_numerals_as_drawn():
    squeezed = reading(ALL, CROWDED, hands=(5.25, 1))
    assert [squeezed.points_at(hand) for hand in squeezed.hands] == [10.5, 2]
    bare = reading([], hands=(0, 4.5))
    assert [bare.points_at(hand) for hand in bare.hands] == [12, 4.5]


@pytest.mark.parametrize(
    ("time", "hands", "passed"),
    [
        ("11:10", (11.7, 2.4), True),
        ("11:10", (11.9, 2), False),
        ("11:10", (10.3, 2), False),
        ("11:10", (11, 2.7), False),
        ("11:50", (11.95, 10), True),
        ("12:00", (11.8, 0.3), True),
    ],
)
def test_hand_windows(time, hands, passed):
    assert assess(reading(hands=hands), ClockTime.parse(time)).passed is passed


def test_limits_can_be_changed():
    assert not assess(reading(hands=(11, 2.3)), limits=Limits(minute_tolerance=0.1)).passed


def test_a_close_call_is_flagged_unless_another_rule_settles_the_verdict():
    close = assess(reading(hands=(11, 2.5)))
    assert close.passed and close.review_reasons[0].spot == at(2.5, 0.4 + 0.2)
    assert not assess(reading(ALL[:5] + ALL[6:], hands=(11, 2.5))).needs_review


def test_hands_from_a_numeral_fail_and_one_joining_line_is_flagged():
    def from_(base):
        return assess(replace(reading(), hands=(Hand(100, base, at(11)), Hand(101, base, at(2)))))

    assert (from_(at(12, 0.7)).score, from_(at(12, 0.7)).needs_review) == (3, False)
    assert codes(from_(at(0.5, 0.8 * 0.5**0.5)).review_reasons) == [DoubtCode.ONE_LINE]
    assert from_(at(6, 0.25)).score == 1


@pytest.mark.parametrize(
    ("drawn", "finding"),
    [
        (reading(hands=(11, 10)), FindingCode.STIMULUS_BOUND_HAND),
        (reading(hands=(2, 11)), FindingCode.REVERSED_LENGTHS),
        (reading([*ALL, 13], [*ALL, 0.5]), FindingCode.PERSEVERATION),
        (reading(ALL, CROWDED, hands=(5.5, 1)), FindingCode.EMPTY_HALF),
        (reading(writing=True), FindingCode.WRITING),
    ],
)
def test_kinds_of_error_are_named(drawn, finding):
    assert codes(assess(drawn).findings) == [finding]


@pytest.mark.parametrize(
    ("drawn", "sentence"),
    [
        (reading(hands=(11, 10)), "With the minute hand on the 2, this scores 1."),
        (reading(hands=()), "With an hour hand on the 11 and a minute hand on the 2, this scores 1."),
        (reading(ALL[:6] + ALL[7:]), "With the 7 written in, this scores 1."),
        (reading([*ALL[:6], 1, *ALL[7:]], ALL), "With a 7 in place of the extra 1, this scores 1."),
        (reading([1, 2, 3, 5, 4, *ALL[5:]], ALL), "With the numerals in clockwise order, this scores 1."),
        (reading([*ALL, 13], [*ALL, 0.5]), "With the extra 13 removed, this scores 1."),
        (reading(hands=(11, 2, 6)), "With no extra hand, this scores 1."),
        (with_hub(reading(), at(12, 0.7)), "With the hour hand starting at the centre, this scores 1."),
    ],
)
def test_the_smallest_improvement_really_improves(drawn, sentence):
    found = smallest_improvement(drawn, ClockTime(), "shulman", Limits())
    assert improvement_text(found) == sentence
    assert assess(drawn.corrected(found.changes)).score == 1


@pytest.mark.parametrize(
    ("drawn", "values", "places"),
    [
        (reading(hands=(11, 10)), {"spoken": 10}, [at(10, 0.6)]),
        (reading(hands=(2, 11)), {"length_ratio": 1.5}, [at(11, 0.6), at(2, 0.4)]),
        (reading([*ALL, 13], [*ALL, 0.5]), {"repeated": (), "beyond_twelve": (13,)}, [at(0.5)]),
        (reading(ALL, CROWDED, hands=(5.5, 1)), {"arc_deg": 195, "middle_deg": 262.5}, [at(8.75)]),
    ],
)
def test_a_finding_carries_its_values_and_its_place(drawn, values, places):
    [finding] = assess(drawn).findings
    assert finding.values == {name: pytest.approx(value) for name, value in values.items()}
    assert [spot.distance_to(place) for spot, place in zip(finding.spots, places, strict=True)] == pytest.approx(
        [0] * len(places), abs=1e-6
    )


@pytest.mark.parametrize(
    ("drawn", "code", "spots"),
    [
        (reading(), CriterionCode.SPACING, ()),
        (moved({4: 0.7}), CriterionCode.SPACING, (at(4.7),)),
        (reading(hands=(11, 2, 6)), CriterionCode.TWO_HANDS, (at(6, 0.4 + 0.2 * 2),)),
        (reading(reach=1.2), CriterionCode.NUMERALS_INSIDE_AND_UPRIGHT, tuple(at(value, 1.2) for value in ALL)),
    ],
)
def test_a_criterion_points_at_what_is_wrong(drawn, code, spots):
    assert set(criterion(assess(drawn), code).spots) == set(spots)


def test_an_assessment_names_its_scheme_its_time_and_what_decided_it():
    assessment = assess(reading(ALL[1:], hands=(3, 12)), ClockTime(3, 0))
    assert (assessment.scheme, assessment.time, assessment.decided_by) == (
        "shulman",
        ClockTime(3, 0),
        CriterionCode.ALL_NUMERALS_PRESENT,
    )
    assert criterion(assessment, CriterionCode.ALL_NUMERALS_PRESENT).values["found_count"] == 11
    assert assess(reading()).decided_by is None


def test_a_window_across_the_twelve_is_given_in_places_on_the_dial():
    limits = criterion(assess(reading(hands=(3, 12)), ClockTime(3, 0)), CriterionCode.MINUTE_HAND).limits
    assert limits == pytest.approx({"target_place": 12, "first_place": 11.45, "last_place": 0.55})


def test_numerals_bunched_on_one_side_are_not_called_a_turned_dial():
    assert faulted(assess(reading(ALL, CROWDED, hands=(5.5, 1)))) == ["Spacing"]


def test_crowded_numerals_are_respaced_and_the_hands_follow_them():
    crowded = reading(ALL, CROWDED, hands=(5.5, 1))
    found = smallest_improvement(crowded, ClockTime(), "shulman", Limits())
    assert improvement_text(found) == "With the numerals evenly spaced inside the circle, this scores 1."
