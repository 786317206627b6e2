"""The numbers behind a score, and the values that carry them."""

from dataclasses import replace

import pytest

import cdt_core
from cdt_core.clock.codes import CriterionCode, DoubtCode, FindingCode, NoteCode
from cdt_core.clock.corrections import PutFace, PutHand, PutNumeral, Remove
from cdt_core.clock.elements import Alternative, Face, Hand, Numeral, Point, nearest_hour
from cdt_core.clock.scale import SHULMAN_1993, SHULMAN_2000, Verdict
from cdt_core.clock.statements import Doubt, Finding, Note
from cdt_core.clock.visit import SignOff
from cdt_core.scoring.listed_faults import in_own_words
from cdt_core.scoring.schemes import assess
from cdt_core.wording.criteria import criterion_detail, criterion_name
from cdt_core.wording.remarks import doubt_text, finding_text, note_text
from tests.captures import form, paste
from tests.clocks import ALL, FACE, at, clock, criterion, encoded, moved, reading, with_hub


def test_the_counts_of_a_disordered_dial():
    drawn = reading([1, 2, 2, 2, 6, 5, 7, 14, 15, None, 11, 12], ALL)
    measures = assess(drawn).measures
    assert {name: value for name, value in measures.items() if name.endswith("_count")} == {
        "numeral_count": 12,
        "omitted_count": 5,
        "repeated_count": 2,
        "beyond_twelve_count": 2,
        "illegible_count": 1,
        "out_of_order_count": 1,
        "misplaced_count": 4,
        "outside_count": 0,
        "inverted_count": 0,
        "hand_count": 2,
    }
    assert measures["max_offset_deg"] is None
    extras = criterion(assess(drawn), "no_extra_numerals")
    assert extras.values == {"repeated": (2, 2), "beyond_twelve": (14, 15), "illegible_count": 1}
    assert extras.spots == tuple(map(at, (2, 3, 4, 8, 9, 10)))


def test_the_spacing_figures():
    measures = assess(moved(dict.fromkeys(ALL, 0.2) | {4: 0.7, 8: -0.3})).measures
    names = ("max_offset_deg", "max_displacement_deg", "widest_gap_deg", "dial_turn_deg", "widest_empty_arc_deg")
    assert [measures[name] for name in names] == pytest.approx([21, 15, 45, 6, 45])


def test_the_hands_and_the_face():
    face = replace(FACE, closure=0.9, wobble=0.02)
    measures = assess(reading(hands=(10.8, 2.3), face=face, mm_per_pixel=0.15)).measures
    assert {name: value for name, value in measures.items() if name.startswith(("hour", "minute", "hub", "face"))} == {
        "hour_error_numerals": -0.2,
        "minute_error_numerals": 0.3,
        "hour_length_radii": 0.4,
        "minute_length_radii": 0.6,
        "hub_offset_radii": 0,
        "face_closure": 0.9,
        "face_aspect": 1,
        "face_wobble_radii": 0.02,
        "face_diameter_mm": 90,
        "face_laps": 1,
        "face_squareness_radii": 0,
    }
    assert assess(with_hub(reading(), at(4, 0.25))).measures["hub_offset_radii"] == 0.25
    bare = assess(reading(hands=())).measures
    assert [bare[name] for name in ("hour_error_numerals", "hub_offset_radii", "face_diameter_mm")] == [None] * 3


@pytest.mark.parametrize(("dpi", "expected"), [(150, pytest.approx(92, abs=3)), (72, None), (96, None)])
def test_the_size_is_given_only_for_a_scanners_resolution(dpi, expected):
    scan = encoded(paste(form(), clock(face="printed")), dpi=(dpi, dpi))
    assert cdt_core.score(scan).to_dict()["measures"]["face_diameter_mm"] == expected


def test_a_fault_is_placed_on_the_clock():
    assessment = assess(reading(ALL[:5] + ALL[6:], hands=(11, 10)))
    [spot] = criterion(assessment, "all_numerals_present").spots
    assert (spot.x, spot.y) == pytest.approx((400, 640))
    minute = criterion(assessment, "minute_hand")
    assert (minute.values, minute.spots) == ({"place": 10}, (at(10, 0.4 + 0.2),))
    assert minute.limits == pytest.approx({"target_place": 2, "first_place": 1.45, "last_place": 2.55})


@pytest.mark.parametrize(
    ("numerals", "angle_place", "place"),
    [
        ({2: 1, 3: 5}, 2, 2.25),  # between neighbours, however wide their gap
        ({2: 1, 3: 5.6}, 2, 3),  # until it is too wide, and the nearer one counts
        ({2: 2, 4: 3}, 2.5, 3),
        ({2: 2, 4: 2.6}, 2.2, 2.2),  # two steps in 18° are not believable
        ({2: 2, 4: 5.9}, 2.39, 2.2),
        ({2: 2, 4: 6.1}, 2.4, 2.4),
        ({5: 3}, 1.6, 3.6),
        ({5: 3}, 1.4, 1.4),  # no numeral within 45°
        ({12: 11, 1: 1}, 12, 0.5),
        ({3: 9, 2: 10}, 9.25, 2.75),  # counter-clockwise
    ],
)
def test_where_a_hand_points_on_an_uneven_dial(numerals, angle_place, place):
    drawn = reading(list(numerals), list(numerals.values()), hands=(angle_place,))
    assert drawn.points_at(drawn.hands[0]) == pytest.approx(place)


@pytest.mark.parametrize(("reach", "place"), [(0.24, 3), (0.26, 7)])
def test_a_numeral_at_the_hub_gives_a_hand_no_bearing(reach, place):
    drawn = reading([7], [3], hands=(3,), reach=reach)
    assert drawn.points_at(drawn.hands[0]) == place


def test_an_oval_face_is_made_round():
    face = Face(Point(10, 20), 100, aspect=0.25, tilt_deg=45)
    along, across = face.to_round_dial(Point(110, -80)), face.to_round_dial(Point(35, 45))
    assert (along.x, along.y, across.x, across.y) == pytest.approx((0.5, -0.5, 0.5, 0.5))
    assert [nearest_hour(angle) for angle in (14, 16, 344, 346)] == [12, 1, 11, 12]


def test_corrections_replace_add_and_remove_by_id():
    numeral, hand, face = Numeral(40, 13, at(0.5), 1, 1), Hand(100, FACE.centre, at(5)), replace(FACE, radius=9)
    drawn = reading().corrected([PutNumeral(numeral), PutHand(hand), PutFace(face), Remove(0), Remove(101)])
    assert (drawn.numerals[0].value, drawn.numerals[-1], drawn.hands, drawn.face) == (2, numeral, (hand,), face)
    assert (reading().has_whole_dial, drawn.has_whole_dial, drawn.unused_id()) == (True, False, 101)
    assert replace(drawn, doubts=(Doubt("x", changes=(PutHand(replace(hand, id=200)),)),)).unused_id() == 201


@pytest.mark.parametrize(("confidence", "by_shape", "doubtful"), [(0.85, 7, False), (0.84, 7, True), (1, 1, True)])
def test_a_numeral_is_doubtful_if_unsure_or_overruled(confidence, by_shape, doubtful):
    assert Numeral(0, 7, at(7), 1, 1, confidence, (Alternative(by_shape, 0.5),)).doubtful is doubtful


def test_the_two_scales_run_opposite_ways():
    assert [SHULMAN_1993.convert(score, SHULMAN_2000) for score in SHULMAN_1993.scores] == [5, 4, 3, 2, 1, 0]
    assert [score for score in SHULMAN_2000.scores if SHULMAN_2000.passes(score)] == [5, 4]
    verdicts = SHULMAN_1993.verdict(2), SHULMAN_1993.verdict(3), SHULMAN_1993.verdict(1, needs_review=True)
    assert verdicts == (Verdict.PASS, Verdict.FAIL, Verdict.NEEDS_REVIEW)
    with pytest.raises(cdt_core.InputError, match="from 1 to 6"):
        SignOff(0)


FACTS = {
    "spoken": 10, "tilt_deg": 5, "quarter_turns": 1, "width_px": 60, "share": 0.2, "towards_hour": 3, "place": 2.5,
    "hidden": 8, "near_hour": 7, "other": (1,), "near_hours": (7,), "read": (7,), "frames": 3, "unit_ms": 1000,
    "numerals": (8,), "hand_count": 1, "code_page": 1252, "rules_pass": True, "count": 2,
}  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "all_codes", "word"),
    [(Doubt, DoubtCode, doubt_text), (Note, NoteCode, note_text), (Finding, FindingCode, finding_text)],
)
def test_every_code_has_a_sentence_of_its_own(kind, all_codes, word):
    sentences = {word(kind(code, FACTS)) for code in all_codes}
    assert len(sentences) == len(all_codes)
    assert all(sentence[0] == sentence[0].upper() and sentence.endswith(".") for sentence in sentences)


@pytest.mark.parametrize(
    "drawn", [reading(), reading([], hands=()), reading([1, 1, 14, None], [1, 2, 3, 4], hands=(1, 2, 3))]
)
def test_every_criterion_is_named_and_worded(drawn):
    with_an_added_fault = assess(drawn, scheme="suermann", judgements=[in_own_words("Tiny", 2)])
    criteria = assess(drawn).criteria + with_an_added_fault.criteria
    assert [one.code for one in criteria] == list(CriterionCode)
    assert all(criterion_name(one) != one.code and criterion_detail(one).endswith(".") for one in criteria)
