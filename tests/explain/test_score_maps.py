"""Saliency of the score, and the check against a known fault."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch

import cdt_core
from cdt_core.clock.elements import Point
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.polyline import xy
from cdt_core.drawing.traces import trace
from cdt_core.explain import checks_file
from cdt_core.explain.catalogue import SCORE_METHODS, SaliencySettings
from cdt_core.explain.curves import FINISHED, Hits
from cdt_core.explain.peaks import peak_of
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import unwatched
from cdt_core.explain.scores import explainer_of
from cdt_core.explain.verdicts import Answer, method_verdicts, points_at_the_fault
from cdt_core.figures.score_maps import stage_tiles
from cdt_core.load_models import load_scorer
from cdt_core.resources import weights_hash
from cdt_core.scorers import one_fault
from cdt_core.scorers.fault_places import FaultPlace, fault_places, lie_on
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure import measure
from tests.clocks import ALL, at, clock, encoded, png, reading, stroke_file

QUICK = SaliencySettings(samples=2, steps=2, path_samples=2)


def ours():
    return explainer_of(load_scorer(NETWORK))


def faulty_places(drawn):
    """Which of the dial's twelve places, at the numerals and halfway in, are at fault."""
    places = fault_places(drawn, measure(drawn, ClockTime(), Limits()))
    return [[hour for hour in ALL if lie_on(xy(at(hour, reach)), places)] for reach in (0.9, 0.4)]


@pytest.mark.parametrize(
    ("drawn", "numerals", "hands"),
    [
        (reading(), [], []),
        (reading(hands=(11, 5)), [], [5]),
        (reading(hands=(11,)), [], [2]),
        (reading([value for value in ALL if value != 7]), [7], []),
        (reading([4 if value == 8 else value for value in ALL], ALL), [8], []),
        (reading([{4: 8, 8: 4}.get(value, value) for value in ALL], ALL), [4, 8], []),
    ],
)
def test_a_faults_place_is_the_wrong_or_missing_part_alone(drawn, numerals, hands):
    assert faulty_places(drawn) == [numerals, hands]


def test_the_generated_clocks_have_their_fault_where_they_say():
    """The reader knows nothing of how they were made."""
    agreeing = 0
    for known in one_fault.faulty_clocks(10, 0, None):
        case = cdt_core.score(known.picture, time=str(known.time))
        read = fault_places(case.reading, measure(case.reading, known.time, Limits()))
        agreeing += not case.passed and any(lie_on(xy(place.end), known.places) for place in read)
    assert agreeing >= 8


@pytest.mark.parametrize(
    ("fault", "place", "reach"), [("minute_on_ten", 10, 0.5), ("omitted", 7, 0.8), ("one_hand", 2, 0.5)]
)
def test_the_default_map_points_at_a_wrong_hand_and_at_the_place_of_what_is_missing(fault, place, reach):
    case = cdt_core.score(png(fault))
    found = cdt_core.saliency(png(fault), scorer=NETWORK)
    face = case.reading.face
    assert (found.method, found.layer, found.maps.shape) == ("gradient_activation", "maps", (192, 192))
    assert Point(*peak_of(found.maps)).distance_to(face.home_of(place, reach)) < 0.25 * face.radius


def test_every_method_gives_a_map_of_its_own():
    picture = cdt_core.score(png("minute_on_ten")).picture
    maps = ours().maps(picture, ClockTime(), list(SCORE_METHODS), QUICK)
    assert all(one.shape == (192, 192) and np.isfinite(one).all() for one in maps.values())
    assert len({one.tobytes() for one in maps.values()}) == len(SCORE_METHODS)


def test_gradient_times_activation_is_what_scaling_the_maps_would_do():
    explainer, picture = ours(), cdt_core.score(png("minute_on_ten")).picture
    subject = explainer.subject(picture, ClockTime())

    def fail_odds(scale):
        with explainer.scorer.network.maps.register_forward_hook(lambda _module, _inputs, maps: scale * maps):
            return float(subject.logits(torch.tensor(subject.image)[None])[0, 1])

    total = explainer.maps(picture, ClockTime(), ["gradient_activation"])["gradient_activation"].sum()
    assert total == pytest.approx((fail_odds(1.002) - fail_odds(0.998)) / 0.004, rel=0.1, abs=0.2)


def test_a_stage_shows_the_finished_map_only_on_the_ink_drawn_so_far():
    case = cdt_core.score(stroke_file())
    tiles = stage_tiles(case.picture, trace(case.pen), np.ones((192, 192)), 1)
    coloured = [np.ptp(tile, axis=2).astype(bool).mean() for tile in tiles.values()]
    assert coloured == sorted(coloured) and coloured[0] < 0.25 and coloured[-2] < 0.5 and coloured[-1] == 1


def test_localisation_counts_a_peak_on_the_fault_and_no_other():
    [known] = one_fault.faulty_clocks(1, 0, None)
    peak = Point(*peak_of(ours().maps(known.picture, known.time, ["gradient"])["gradient"]))
    on, off = (replace(known, places=(FaultPlace(spot, spot, 20),)) for spot in (peak, peak.moved(90, 30)))
    result = ours().localisation([on, off, replace(on, fault="other")], CheckPlan(("gradient",)), "", unwatched)
    assert result.hits[0] == Hits("gradient", 2, 3, {"wrong_hand": (1, 2), "other": (1, 1)})


@pytest.mark.parametrize(("hits", "answer"), [(90, Answer.YES), (55, Answer.UNSURE), (30, Answer.NO)])
def test_pointing_must_be_more_often_than_not(hits, answer):
    assert points_at_the_fault(Hits("gradient", hits, 100, {})).answer == answer


@pytest.mark.parametrize("scorer", [NETWORK, SHORTCUT])
def test_the_command_sets_the_default_method_against_random_ink(cdt, scorer):
    output = cdt(
        "localisation", "--scorer", scorer, "--method", "gradient_activation", "--sample", 20, "--seed", 3, "--json"
    )[1]
    default, chance = map(json.loads, output.splitlines())
    assert (default["clocks"], chance["method"], chance["clocks"]) == (20, "random", 20)
    assert default["hits"] >= 14 and chance["hits"] <= 5
    assert sum(one["hits"] for one in default["by_fault"].values()) == default["hits"]


def test_explain_follows_the_time_and_never_chooses_between_clocks(cdt, tmp_path):
    (tmp_path / "a.png").write_bytes(png())
    (tmp_path / "two.png").write_bytes(encoded(np.hstack([clock().image().image, clock(seed=1).image().image])))
    common = "--scorer", NETWORK, "--out", tmp_path / "m.npz"
    assert "fail, score 3" in cdt("explain", tmp_path / "a.png", "--time", "11:30", *common)[2]
    maps = np.load(tmp_path / "m.npz")
    assert set(maps) == {"gradient_activation", "ink"} and maps["ink"].shape == (192, 192)
    x, y = peak_of(maps["gradient_activation"])
    assert x > 430 and y < 370, "on the hand that points at the 2"
    assert "has several clocks. Choose one" in cdt("explain", tmp_path / "two.png", *common)[2]
    assert cdt("explain", tmp_path / "two.png", "--clock", 2, *common)[0] == 0
    assert "2 clocks, and only the first" in cdt("classify", tmp_path / "two.png")[1]


def test_deletion_says_why_it_cannot_use_a_failing_clock(cdt, tmp_path):
    (tmp_path / "a.png").write_bytes(png("no_hands"))
    status, _, errors = cdt("deletion", tmp_path / "a.png", "--scorer", NETWORK)
    assert status == 2 and "erasing ink cannot mend a fail" in errors


@pytest.mark.parametrize("scorer", [NETWORK, SHORTCUT])
def test_the_stored_checks_are_of_the_shipped_weights_and_settings(scorer):
    checks = checks_file.stored_checks(scorer)
    assert checks.weights == weights_hash(scorer), "remake them: see docs/saliency.md"
    assert vars(SaliencySettings()).items() <= checks.localisation.settings.items()
    assert [one.method for one in checks.localisation.hits] == [*SCORE_METHODS, "random"]


def test_the_default_is_the_method_that_the_stored_checks_favour():
    checks = checks_file.stored_checks(NETWORK)
    verdicts = method_verdicts(checks.sanity.curves, checks.deletion.curves, FINISHED, checks.localisation.hits)
    best = max(verdicts, key=lambda one: (one.trusted, one.points_at_the_fault.value))
    assert len(verdicts) == len(SCORE_METHODS) and best.method == ours().default_method


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-200], "not a whole file of checks"),
        (lambda data: b"method,hits\n", "not a whole file of checks"),
        (lambda data: data.replace(b'"format_version":1', b'"format_version":2'), "Update the software"),
        (lambda data: data.replace(b'"method":"gradient"', b'"method":"lime"'), '"lime" do not fit'),
        (lambda data: data.replace(b'"clocks":', b'"clocks":-'), "do not fit"),
    ],
)
def test_a_damaged_file_of_checks_is_named(damage, cause):
    data = checks_file.dump(checks_file.stored_checks(SHORTCUT))
    assert checks_file.dump(checks_file.load(b"\xef\xbb\xbf" + data, "x")) == data
    with pytest.raises(cdt_core.InputError, match=cause):
        checks_file.load(damage(data), "x")
