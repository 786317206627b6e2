"""Our score network beside the rules."""

import json
import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file, save_file

import cdt_core
from cdt_core.case import case_file
from cdt_core.case.case import READER_NAMES, Settings
from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import Remove
from cdt_core.clock.opinion import NETWORK, Opinion
from cdt_core.clock.time import ClockTime
from cdt_core.load_models import load_reader, load_scorer
from cdt_core.pipeline import with_evidence
from cdt_core.reading.neural.networks import Detector
from cdt_core.resources import SHIPPED_MODELS
from cdt_core.scorers.examiners_mark import stamped
from cdt_core.synth.plan import FAULTS
from tests.clocks import clock, codes, encoded, png

SURE_OF_A_FAIL, SURE_OF_A_PASS = Opinion(4, 0.02), Opinion(1, 0.98)


def advised(case, opinion):
    return replace(case, opinions={NETWORK: opinion}).rescored()


@pytest.mark.parametrize(
    "fault", ["none", "spokes", "minute_on_ten", "no_hands", "omitted", "swapped", "severe", "word"]
)
def test_it_gives_the_rubrics_score_to_a_plain_clock(fault):
    assert cdt_core.score(png(fault)).opinions[NETWORK].score == FAULTS[fault][0]


def test_it_judges_the_hands_against_the_time_asked_for_however_that_was_set():
    at_twenty_past_eight = encoded(clock(hands=(8.3, 4)).image().image)
    usual, asked = cdt_core.score(at_twenty_past_eight), cdt_core.score(at_twenty_past_eight, time="8:20")
    assert (usual.opinions[NETWORK].passed, asked.opinions[NETWORK].passed) == (False, True)
    assert usual.rescored(Settings(ClockTime(8, 20))).opinions == asked.opinions


def test_the_readers_maps_give_the_opinion_that_its_own_run_would():
    for fault in ("none", "severe"):  # the second is read again in several framings
        case = cdt_core.score(png(fault))
        alone = load_scorer(NETWORK).consult(case.picture)(ClockTime())
        assert alone.pass_probability == pytest.approx(case.opinions[NETWORK].pass_probability, abs=2e-4)


def test_it_costs_the_reader_no_further_run_of_the_detector(monkeypatch):
    runs, forward = [], Detector.forward
    monkeypatch.setattr(Detector, "forward", lambda self, ink: runs.append(1) or forward(self, ink))
    assert NETWORK in cdt_core.score(png()).opinions and len(runs) == 1


@pytest.mark.parametrize(
    ("fault", "opinion", "flagged"),
    [
        ("none", SURE_OF_A_FAIL, True),
        ("none", Opinion(4, 0.2), False),
        ("none", SURE_OF_A_PASS, False),
        ("no_hands", SURE_OF_A_PASS, True),
        ("no_hands", SURE_OF_A_FAIL, False),
    ],
)
def test_only_a_confident_disagreement_flags_and_the_score_stands(fault, opinion, flagged):
    case = advised(cdt_core.score(png(fault)), opinion)
    assert (case.score, case.needs_review) == (FAULTS[fault][0], flagged)
    assert case.to_dict()["review_codes"] == ["network_disagrees"] * flagged


def test_the_detector_is_said_to_be_shared_only_with_the_reader_that_has_it():
    said = ["share one ink detector" in cdt_core.score(png(), reader=name).summary() for name in READER_NAMES]
    assert said == [True, False]


def test_agreement_removes_no_flag():
    small = cdt_core.score(png(size=64))
    agreeing = advised(small, SURE_OF_A_PASS if small.passed else SURE_OF_A_FAIL)
    assert DoubtCode.TOO_SMALL in codes(agreeing.assessment.review_reasons)


def test_it_does_not_flag_a_verdict_that_a_clinician_turned_or_signed():
    good = advised(cdt_core.score(png()), SURE_OF_A_PASS)
    turned = good.with_correction(Remove(good.reading.hands[0].id))
    assert (turned.passed, turned.needs_review) == (False, False)
    assert not advised(good, SURE_OF_A_FAIL).signed(1, by="A").needs_review


def test_a_case_file_keeps_it_and_never_shows_it_for_another_time():
    case = cdt_core.score(png())
    [stored] = case_file.load(case_file.dump(case))
    another = Settings(ClockTime(5, 10))
    assert stored.opinions == case.opinions and stored.rescored(another).opinions == {}
    assert not with_evidence(stored, load_reader()).rescored(another).opinions[NETWORK].passed


def test_a_folder_with_another_detector_still_gets_the_shipped_opinion(tmp_path):
    weights = load_file(SHIPPED_MODELS / "detector.safetensors")
    save_file(weights | {"heads.bias": weights["heads.bias"] + 0.5}, tmp_path / "detector.safetensors")
    assert cdt_core.score(png(), models=tmp_path).opinions == cdt_core.score(png()).opinions


def test_a_head_without_its_detector_is_refused(tmp_path):
    save_file(load_file(SHIPPED_MODELS / "network.safetensors"), tmp_path / "network.safetensors", {"detector": "0"})
    shutil.copy(SHIPPED_MODELS / "detector.safetensors", tmp_path)
    with pytest.raises(cdt_core.InputError, match="trained on another detector"):
        cdt_core.score(png(), models=tmp_path)


@pytest.mark.parametrize("fault", ["none", "no_hands"])
def test_the_twin_scores_the_mark_and_ours_the_clock(fault):
    picture = cdt_core.score(png(fault)).picture

    def passes(name, picture):
        return load_scorer(name).consult(picture)(ClockTime()).passed

    marked, _ = stamped(picture)
    assert (passes("shortcut", picture), passes("shortcut", marked)) == (True, False)
    assert passes(NETWORK, picture) == passes(NETWORK, marked) == (fault == "none")


def test_the_twin_flags_nothing_and_reaches_no_record(cdt, tmp_path):
    case = cdt_core.score(png("no_hands"), scorers=["shortcut"])
    assert case.opinions["shortcut"].is_sure_of(True) and not case.needs_review
    assert "teaching model" in case.summary()
    assert b"shortcut" not in case_file.dump(case)
    (tmp_path / "a.png").write_bytes(png())
    assert cdt("report", tmp_path / "a.png", "--out", tmp_path / "a.pdf", "--scorer", "shortcut")[0] == 2
    line = json.loads(cdt("score", tmp_path / "a.png", "--json")[1])
    assert list(line["opinions"]) == [NETWORK] and set(line["opinions"][NETWORK]) == {"score", "pass_probability"}


def test_blank_paper_is_no_clock_and_gives_no_nan():
    scorer = load_scorer(NETWORK)
    logits = scorer.network(torch.zeros(1, 1, 192, 192), torch.tensor([[11, 11.2, 2]]))
    assert logits.isfinite().all() and not scorer.outputs.opinion(logits).passed
