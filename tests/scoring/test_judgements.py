"""A clinician strikes faults out and adds them. The score, the criteria, the findings and the other scales follow."""

from dataclasses import replace

import pytest

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.other_scales import totals
from cdt_core.clock.statements import Doubt
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.scoring.listed_faults import LISTED_FAULTS, in_own_words, struck_out
from cdt_core.scoring.schemes import assess
from cdt_core.wording.criteria import criterion_detail
from cdt_core.wording.faults import fault_text
from cdt_core.wording.steps import how_the_score_is_reached
from cdt_core.wording.verdict import main_reason
from tests.clocks import ALL, codes, criterion, reading

TIME = ClockTime(11, 10)
FAULTY = {
    "minute hand on the 10": reading(hands=(11, 10)),
    "no hands": reading(hands=()),
    "three hands": reading(hands=(11, 2, 6)),
    "omitted": reading([value for value in ALL if value not in (3, 8)]),
    "repeated": reading([*ALL[:4], 4, *ALL[5:]], ALL),
    "beyond twelve": reading([*ALL, 13], [*ALL, 12.5]),
    "swapped": reading([1, 2, 3, 4, 8, 6, 7, 5, 9, 10, 11, 12], ALL),
    "counter-clockwise": reading(ALL, [12 - value for value in ALL], hands=(1, 10)),
    "crowded": reading(ALL, [value / 2 for value in ALL], hands=(5.5, 1)),
    "no clock": reading([1], hands=()),
}


def striking(fault):
    return struck_out(fault.code, fault.numerals, fault_text(fault), TIME)


def adding(key, *numerals):
    return LISTED_FAULTS[key].added(TIME, numerals)


def points(assessment):
    return {total.code: total.points_range for total in totals(assessment.other_scales)}


@pytest.mark.parametrize("scheme", ["shulman", "suermann"])
@pytest.mark.parametrize("name", FAULTY)
def test_with_every_fault_struck_out_nothing_is_left_against_the_clock(name, scheme):
    judgements = []
    while (assessment := assess(FAULTY[name], scheme=scheme, judgements=judgements)).faults:
        judgements.append(striking(assessment.faults[0]))
        assert len(judgements) < 10
    assert {one.outcome for one in assessment.criteria if one.code != "total_points"} <= {"met", "not_applicable"}
    assert all(criterion_detail(one) for one in assessment.criteria) and how_the_score_is_reached(assessment)
    if scheme == "shulman":
        assert (assessment.score, assessment.review_reasons) == (1, ())
        assert main_reason(assessment) == "The clinician struck out every fault that the rules found."
        assert points(assessment)["mini_cog"][1] == 2


@pytest.mark.parametrize("scheme", ["shulman", "suermann"])
@pytest.mark.parametrize("key", LISTED_FAULTS)
def test_each_listed_fault_is_worded_as_the_clinicians_and_sets_the_score(key, scheme):
    listed = LISTED_FAULTS[key]
    assessment = assess(reading(), scheme=scheme, judgements=[adding(key, *[7] * listed.needs_numerals)])
    [fault] = assessment.faults
    assert (fault.code, fault.sure, fault.minor) == (listed.code, True, listed.level == 2)
    assert fault_text(fault).endswith(" (added by the clinician).") and how_the_score_is_reached(assessment)
    assert fault.criterion in assessment.criteria and "clinician" in criterion_detail(fault.criterion)
    if scheme == "shulman":
        assert (assessment.score_range, main_reason(assessment)) == ((listed.level,) * 2, fault_text(fault))
    # The Mini-Cog does not look at the circle.
    if not fault.minor and key != "repeated_circle":
        assert points(assessment)["mini_cog"] == (None if key == "not_a_clock" else (0, 0))


def test_one_of_several_missing_numerals_is_struck_out_alone():
    assessment = assess(FAULTY["omitted"], judgements=[struck_out("omitted_numerals", (8,), "", TIME)])
    assert (list(map(fault_text, assessment.faults)), assessment.score) == (["The 3 is missing."], 4)
    assert "8" not in criterion_detail(criterion(assessment, "all_numerals_present"))


def test_a_finding_goes_with_its_fault():
    before = assess(FAULTY["minute hand on the 10"])
    after = assess(FAULTY["minute hand on the 10"], judgements=[striking(before.faults[0])])
    assert (codes(before.findings), after.findings) == (["stimulus_bound_hand"], ())
    assert (points(before)["moca"], points(after)["moca"]) == ((2, 2), (3, 3))
    assert after.time_shown is None


def test_hands_that_were_not_read_have_no_known_length():
    [fault] = assess(FAULTY["no hands"]).faults
    found = points(assess(FAULTY["no hands"], judgements=[striking(fault)]))
    assert (found["mini_cog"], found["moca"]) == ((2, 2), (2, 3))


def test_several_kinds_of_added_fault_are_severe_as_the_rules_own_are():
    several = [adding("omitted", 7), adding("repeated", 4), adding("out_of_order")]
    assert [assess(reading(), judgements=several[:count]).score for count in (2, 3)] == [4, 5]
    assert assess(reading(), judgements=[adding("omitted", *range(3, 10)), adding("no_hands")]).score == 5


def test_an_added_fault_takes_the_place_of_those_that_it_contradicts():
    assessment = assess(FAULTY["minute hand on the 10"], judgements=[adding("no_hands")])
    assert list(map(fault_text, assessment.faults)) == ["There are no hands (added by the clinician)."]
    assert (assessment.findings, criterion(assessment, "minute_hand").outcome) == ((), "not_applicable")


def test_a_word_on_the_hands_holds_only_for_the_time_that_it_was_given_for():
    drawn = FAULTY["minute hand on the 10"]
    judgements = [striking(assess(drawn).faults[0])]
    assert [assess(drawn, time, judgements=judgements).score for time in (TIME, ClockTime(11, 20))] == [1, 3]


def test_a_fault_in_own_words_keeps_its_own_weight_and_leaves_the_other_scales_out():
    judgements = [in_own_words("Tremulous  lines", 2), in_own_words("A face is drawn in it.", 4)]
    assessment = assess(reading(), judgements=judgements)
    assert [(fault_text(fault), fault.minor) for fault in assessment.faults] == [
        ("A face is drawn in it (added by the clinician).", False),
        ("Tremulous lines (added by the clinician).", True),
    ]
    assert assessment.score == 4 and set(points(assessment).values()) == {None}


def test_a_sure_fault_of_the_clinicians_ends_a_flag_and_a_close_call_is_theirs_to_make():
    unread = replace(reading(ALL[1:]), doubts=(Doubt(DoubtCode.STRAY_NUMERAL_INK),))
    assert assess(unread).needs_review and not assess(unread, judgements=[adding("omitted", 1)]).needs_review
    borderline = reading(hands=(11, 2.48))
    assert codes(assess(borderline).review_reasons) == ["minute_hand_near_limit"]
    settled = assess(borderline, judgements=[struck_out("wrong_minute_hand", (), "", TIME)])
    assert (settled.score, settled.needs_review) == (1, False)


@pytest.mark.parametrize(
    "make", [lambda: adding("omitted"), lambda: in_own_words(" ", 3), lambda: in_own_words("a", 1)]
)
def test_a_fault_that_says_nothing_is_refused(make):
    with pytest.raises(InputError):
        make()
