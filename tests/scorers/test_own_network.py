"""A user's network among the opinions, by `cdt_core.Scorer` and by `--scorer`."""

import csv
import json

import numpy as np
import pytest
import torch
from PIL import Image
from torch import nn

import cdt_core
from cdt_core.batch import cohort_file
from cdt_core.batch.cohort import Cohort
from cdt_core.batch.jobs import Job
from cdt_core.batch.results_csv import to_csv
from cdt_core.case import case_file
from cdt_core.case.case import Settings
from cdt_core.explain import checks_file
from cdt_core.load_models import load_reader
from cdt_core.pipeline import with_evidence
from tests.captures import form, paste
from tests.clocks import clock, encoded, png
from tests.networks import QUARTER_FILE, Giving, ResNet

SIX = [1, 2, 3, 4, 5, 6]
WRONG_HAND = encoded(clock(hands=(11.1, 4.5)).image().image)


def scorer(model, scores=SIX, **options):
    return cdt_core.Scorer(model, **{"name": "mine", "size": 32, "scores": scores} | options)


def opinion(*arguments, **options):
    return cdt_core.score(png(), scorers=[scorer(*arguments, **options)]).to_dict()["opinions"]["mine"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(QUARTER_FILE)
    (tmp_path / "good.png").write_bytes(png())
    (tmp_path / "bad.png").write_bytes(WRONG_HAND)
    return tmp_path


@pytest.mark.parametrize(
    ("model", "scores", "score", "pass_probability"),
    [
        (Giving(*np.log([0.1, 0.2, 0.3, 0.2, 0.1, 0.1])), SIX, 3, 0.3),
        (Giving(*np.log([0.1, 0.2, 0.3, 0.2, 0.1, 0.1])), SIX[::-1], 4, 0.2),
        (Giving(*np.log([0.25, 0.3, 0.4, 0.03, 0.01, 0.01])), SIX, 2, 0.55),
        (nn.Sequential(Giving(*np.log([0.9, 0.1])), nn.Softmax(1)), ["pass", "fail"], None, 0.9),
        (Giving(*np.log([0.9, 0.1])), ["fail", "pass"], None, 0.1),
        (Giving(np.log(3)), ["pass", "fail"], None, 0.25),
        (nn.Sequential(Giving(np.log(3)), nn.Sigmoid(), nn.Flatten(0)), ["pass", "fail"], None, 0.25),
        (Giving(2.4), SIX, 2, 0.5987),
        (Giving(7.3), SIX, 6, 0.0),
    ],
)
def test_outputs_are_read_as_scores_says(model, scores, score, pass_probability):
    assert opinion(model, scores) == {"score": score, "pass_probability": pytest.approx(pass_probability, abs=1e-4)}


def test_a_confident_networks_clocks_keep_their_order():
    surer, sure = (opinion(Giving(logit), ["pass", "fail"])["pass_probability"] for logit in (31.0, 30.0))
    assert 0 < surer < sure


def test_a_regression_far_off_the_scale_is_no_score():
    assert opinion(Giving(-40.0))["error"] == "The model gave -40, which is no score from 1 to 6."


def test_preprocess_gets_the_cleaned_clock_dark_on_white_and_then_the_model():
    seen = []
    model = Giving(0.0, 1.0)
    model.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    opinion(model, ["pass", "fail"], size=96, channels=3, preprocess=lambda paper: paper.mul_(10))
    assert seen[-1].shape == (1, 3, 96, 96)
    assert seen[-1].median() == 10 and 0 <= seen[-1].min() < 6


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scores": [0, 1, 2, 3, 4, 5]}, r"give \[6, 5, 4, 3, 2, 1\]"),
        ({"scores": [3, 4]}, "one that passes"),
        ({"scores": [1, 3]}, "gives 6 outputs, but `scores` names 2"),
        ({"name": "network"}, "one of ours"),
        ({"name": "=cmd()"}, "name is up to 40"),
        ({"size": 0}, "`size`"),
        ({"channels": 1}, r"cannot take an input of shape \(1, 32, 32\).*channels"),
        ({"preprocess": lambda paper: 1 / 0}, "ZeroDivisionError"),
        ({"preprocess": lambda paper: paper * torch.nan}, "NaN"),
        ({"preprocess": lambda paper: paper[:1]}, "For a batch of 2"),
    ],
)
def test_what_cannot_work_is_named(options, cause):
    with pytest.raises(cdt_core.InputError, match=cause):
        opinion(ResNet(), **{"channels": 3} | options)


def test_it_changes_no_score_flag_or_record():
    plain, beside = cdt_core.score(png()), cdt_core.score(png(), scorers=[scorer(Giving(-9.0, 9.0), ["pass", "fail"])])
    assert beside.opinions["mine"].is_sure_of(False)
    assert beside.to_dict() | {"opinions": None} == plain.to_dict() | {"opinions": None}
    assert case_file.dump(beside) == case_file.dump(plain)


def test_it_is_asked_about_a_stored_case_too():
    stored = case_file.dump(cdt_core.score(png()))
    assert cdt_core.score(stored, scorers=[scorer(Giving(3.2))]).opinions["mine"].score == 3


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_gives_it_in_json_and_csv(cdt, folder, jobs):
    status, output, _ = cdt(
        "score",
        "good.png",
        "bad.png",
        "--scorer",
        f"{folder}/mine.py:scorer",
        "--json",
        "--csv",
        "t.csv",
        "--jobs",
        jobs,
    )
    good, bad = (json.loads(line)["opinions"]["quarter"]["pass_probability"] for line in output.splitlines())
    assert status == 0 and good > 0.5 > bad
    rows = list(csv.DictReader((folder / "t.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["opinion_quarter_pass_probability"]) for row in rows] == [good, bad]
    assert [row["opinion_network_score"] for row in rows] == ["1", "3"]


def test_a_table_is_not_resumed_with_other_scorers_and_is_no_manifest_of_them(cdt, folder):
    cdt("score", "good.png", "--scorer", f"{folder}/mine.py:scorer", "--csv", "t.csv")
    assert "cannot be resumed" in cdt("score", "good.png", "bad.png", "--csv", "t.csv")[2]
    assert json.loads(cdt("score", "--manifest", "t.csv", "--json")[1])["manifest"] == {}


@pytest.mark.parametrize(
    ("source", "reference", "cause"),
    [
        ("import no_such_module", "x.py:scorer", "ModuleNotFoundError: No module named 'no_such_module'"),
        ("def (", "x.py:scorer", "SyntaxError"),
        ("raise SystemExit(3)", "x.py:scorer", "SystemExit"),
        (QUARTER_FILE, "x.py:model", "Its scorers are: scorer"),
        (QUARTER_FILE + "model = Quarter()", "x.py:model", "Wrap the network in a cdt_core.Scorer"),
        ("", "absent.py:scorer", "There is no file"),
        ("", "x.py", "FILE.py:OBJECT"),
    ],
)
def test_a_file_that_fails_is_named_and_our_results_go_on(cdt, folder, source, reference, cause):
    (folder / "x.py").write_text(source)
    status, output, errors = cdt("score", "good.png", "--json", "--scorer", f"{folder}/{reference}")
    assert (status, json.loads(output)["score"]) == (1, 1) and cause in errors and "Traceback" not in errors


def test_a_failure_on_one_clock_is_that_clocks_alone(cdt, folder):
    failing = "if len(ink) == 1 and ink > 1: raise MemoryError('too much ink')\n        return torch.stack"
    (folder / "x.py").write_text(QUARTER_FILE.replace("return torch.stack", failing))
    status, output, errors = cdt("score", "bad.png", "good.png", "--json", "--scorer", f"{folder}/x.py:scorer")
    bad, good = map(json.loads, output.splitlines())
    assert (status, bad["score"], bad["opinions"]["quarter"]["pass_probability"]) == (1, 3, None)
    assert "bad.png: quarter gave no answer" in errors and "too much ink" in errors
    assert good["opinions"]["quarter"]["pass_probability"] > 0.5 and "The model failed" in errors
    for _ in range(2):
        status, _, errors = cdt("score", "bad.png", "--csv", "t.csv", "--scorer", f"{folder}/x.py:scorer")
        assert status == 1 and "no answer" in errors and "bad.png" in errors


def test_two_scorers_cannot_share_a_name():
    with pytest.raises(cdt_core.InputError, match="Two scorers have the name"):
        cdt_core.score(png(), scorers=[scorer(Giving(1.0)), scorer(Giving(4.0))])


def test_its_map_lies_on_the_ink_that_it_fails(cdt, folder):
    named = "--scorer", f"{folder}/mine.py:scorer"
    status, _, errors = cdt(
        "explain", "bad.png", *named, "--method", "gradient_input", "--method", "gradcam", "--out", "m.npz"
    )
    maps = np.load(folder / "m.npz")
    expected = np.zeros((64, 64))
    expected[36:46, 36:46] = 2 * maps["ink"][36:46, 36:46]
    assert status == 0 and expected.any() and maps["gradient_input"] == pytest.approx(expected, abs=1e-5)
    assert set(maps) == {"gradient_input", "gradcam", "ink"} and "Grad-CAM is on the layer blur" in errors
    assert cdt("explain", "bad.png", *named, "--out", "m.png")[0] == 0 and Image.open(folder / "m.png").width >= 890


def test_of_several_clocks_the_one_with_that_number_on_that_page_is_explained(cdt, folder):
    one = Image.fromarray(paste(form(), clock()))
    two = Image.fromarray(paste(paste(form(), clock(), 60, 500, 520), clock("no_hands"), 640, 520, 500))
    one.save("scan.tif", save_all=True, append_images=[two])
    command = "explain", "scan.tif", "--scorer", f"{folder}/mine.py:scorer", "--out", "m.npz", "--force"

    def ink_of(*flags):
        assert cdt(*command, *flags)[0] == 0
        return np.load("m.npz")["ink"]

    assert np.array_equal(ink_of("--clock", 2), ink_of("--page", 2, "--clock", 2))
    assert ink_of("--clock", 2).sum() < ink_of("--page", 2, "--clock", 1).sum()
    for flags, found in ((("--clock", 1), "several clocks"), (("--page", 1, "--clock", 2), "no such clock")):
        status, _, errors = cdt(*command, *flags)
        assert status == 2 and f"scan.tif has {found}. Choose one with --page and --clock." in errors


def test_its_three_checks_are_stored_in_one_file_that_opens_again(cdt, folder):
    named = "--scorer", f"{folder}/mine.py:scorer", "--method", "gradient", "--store", "kept", "--json"
    lines = {
        command: cdt(command, *named, "--sample", 3)[1].splitlines()
        for command in ("sanity", "deletion", "localisation")
    }
    checks = checks_file.stored_checks("quarter", folder / "kept")
    assert json.loads(lines["sanity"][0])["correlation"] == checks.sanity.curves[0].correlation
    assert json.loads(lines["deletion"][0])["area"] == checks.deletion.curves[0].area
    assert [json.loads(line)["hits"] for line in lines["localisation"]] == [
        one.hits for one in checks.localisation.hits
    ]
    (folder / "other.py").write_text(QUARTER_FILE.replace("fill_(1)", "fill_(2)"))
    status, _, errors = cdt("localisation", "--scorer", f"{folder}/other.py:scorer", "--store", "kept")
    assert status == 2 and "is for other weights" in errors


def test_a_cohort_keeps_its_opinions_through_review_and_saving_and_can_ask_it_later():
    reader = load_reader(guests=[scorer(Giving(3.2))])

    def scored_by(reader):
        cohort = Cohort([Job("a.png", png)], Settings())
        cohort.score_next(reader)
        cohort.revise(0, cohort.rows[0].now.case().signed(1, by="A"))
        return cohort_file.load(cohort_file.dump(cohort))

    at_once, later = scored_by(reader), scored_by(load_reader())
    assert (at_once.unseen_by(reader), later.unseen_by(reader)) == ([], [0])
    later.consult(0, reader)
    for cohort in (at_once, later):
        assert cohort.line(0)["confirmed"] and cohort.line(0)["opinions"]["mine"]["score"] == 3
        assert b"opinion_mine_score" in to_csv(cohort.lines_by_file()) and b"mine" not in cohort.rows[0].now.stored


def test_a_cohorts_opinions_are_not_replaced_by_other_weights_of_the_same_name():
    cohort = Cohort([Job("a.png", png)], Settings())
    cohort.score_next(load_reader(guests=[scorer(Giving(3.2))]))
    cohort = cohort_file.load(cohort_file.dump(cohort))
    later = load_reader(guests=[scorer(Giving(1.0)), scorer(Giving(5.0), name="new")])
    cohort.consult(0, later)
    cohort.revise(0, with_evidence(cohort.rows[0].now.case(), later).signed(1, by="A"))
    assert {name: one["score"] for name, one in cohort.line(0)["opinions"].items()} == {
        "network": 1,
        "mine": 3,
        "new": 5,
    }
    assert cohort.saved_by_other_weights({one.name: one.weights for one in later.advisers}) == ["mine"]
