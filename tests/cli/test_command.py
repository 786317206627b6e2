import csv
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from cdt_core.explain.catalogue import METHODS
from cdt_core.resources import SHIPPED_MODELS
from tests.clocks import png, stroke_file


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scans").mkdir()
    for name, data in {
        "a.png": png(),
        "b.png": b"broken",
        "c.json": stroke_file("minute_on_ten"),
        "d.png": png("omitted"),
    }.items():
        (tmp_path / "scans" / name).write_bytes(data)
    return tmp_path


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_json_lines_come_in_order_and_a_bad_file_stops_nothing(cdt, folder):
    status, output, _ = cdt("score", "scans", "missing.png", "--json")
    good, bad, timed, _, missing = found = lines(output)
    assert status == 1 and [line["score"] for line in found] == [1, None, 3, 4, None]
    assert (bad["status"], bad["passed"], missing["error"]) == ("unreadable", None, "There is no such file.")
    assert (good["status"], good["passed"], good["page"], good["clock"], good["process"]) == (
        "scored",
        True,
        1,
        1,
        None,
    )
    three = next(numeral for numeral in good["numerals"] if numeral["value"] == 3)
    assert (three["x"], three["y"]) == pytest.approx((0.85, 0), abs=0.08)
    assert [hand["points_at"] for hand in good["hands"]] == pytest.approx([11.1, 2], abs=0.2)
    assert good["hands"][1]["angle"] == pytest.approx(60, abs=6) and good["hands"][1]["length"] == pytest.approx(
        0.63, abs=0.1
    )
    assert set(good["criteria"][0]) == {"code", "name", "outcome", "detail"} and timed["process"]["total_s"] > 10


def test_two_jobs_give_what_one_does(cdt, folder):
    assert cdt("score", "scans", "--json", "--jobs", 2)[:2] == cdt("score", "scans", "--json")[:2]


def test_the_summary_gives_the_direction_of_the_scale(cdt, folder):
    status, output, _ = cdt("score", "scans/c.json")
    assert status == 0 and output.startswith("scans/c.json: Fail. Shulman score 3 of 6 (1 is best, 6 is worst)")


def test_a_manifest_sets_times_and_ids(cdt, folder):
    (folder / "scans" / "list.csv").write_text(
        "File;Time;ID\na.png;;x\na.png;8.20;y\nC:\\work\\d.png;;z\nc.json;late;w\n"
    )
    found = lines(cdt("score", "--manifest", "scans/list.csv", "--time", "11:10", "--json")[1])
    assert [(line["id"], line["score"]) for line in found] == [("x", 1), ("y", 3), ("z", 4), ("w", None)]


@pytest.mark.parametrize(
    "call",
    [
        ["score"],
        ["score", "scans", "--time", "soon"],
        ["score", "scans", "--jobs", "0"],
        ["score", "scans", "--models", "scans"],
        ["score", "--manifest", "none.csv"],
        ["score", "scans", "--csv", "scans/c.json"],
        ["score", "scans", "--csv", "no/such/folder.csv"],
        ["report", "scans/a.png", "--out", "a.doc"],
        ["report", "scans/a.png", "--out", "a.pdf", "--page", "2"],
        ["explain", "scans/a.png", "--method", "gradient", "--out", "scans/a.png"],
        ["evaluate", "scans"],
        ["train", "digits"],
        ["train", "reader", "--paper"],
    ],
)
def test_a_wrong_call_exits_2_and_loses_nothing(cdt, folder, call):
    before = {path: path.read_bytes() for path in (folder / "scans").iterdir()}
    status, output, error = cdt(*call)
    assert (status, output) == (2, "") and error.strip()
    assert before == {path: path.read_bytes() for path in before}


def test_a_csv_resumes_from_any_point_of_interruption(cdt, folder):
    (folder / "=cmd().png").write_bytes(png())
    call = ["score", "=cmd().png", "scans", "--csv", "out.csv", "--json"]
    cdt(*call)
    whole = (folder / "out.csv").read_bytes()
    assert next(csv.DictReader(whole.decode("utf-8-sig").splitlines()))["source"] == "'=cmd().png"
    for kept, scored_again in ((len(whole), 0), (len(whole) - 1, 1), (whole.index(b"c.json"), 2)):
        (folder / "out.csv").write_bytes(whole[:kept])
        status, output, _ = cdt(*call)
        assert (status, len(lines(output)), (folder / "out.csv").read_bytes()) == (1, scored_again, whole)
    assert cdt(*call, "--scheme", "suermann")[0] == 2


def test_evaluate_takes_folders_or_a_manifest(cdt, folder):
    for score, name in ((1, "a.png"), (3, "c.json"), (5, "d.png")):
        (folder / "rated" / str(score)).mkdir(parents=True)
        shutil.copy(folder / "scans" / name, folder / "rated" / str(score))
    assert json.loads(cdt("evaluate", "rated", "--json")[1])["mae_by_score"] == {"1": 0, "3": 0, "5": 1}
    (folder / "list.csv").write_text("file,score\nscans/a.png,5\nscans/c.json,3\n")
    assert "2/2, 100.0%" in cdt("evaluate", "list.csv", "--best", 5)[1]


def test_reports_by_suffix_and_from_a_case_file(cdt, folder):
    assert cdt("report", "scans/a.png", "--time", "8:20", "--out", "a.cdt.json")[0] == 0
    assert [cdt("report", "a.cdt.json", "--out", out)[0] for out in ("a.pdf", "a.fhir.json")] == [0, 0]
    assert (folder / "a.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads((folder / "a.fhir.json").read_text())["valueInteger"] == 3
    assert lines(cdt("score", "a.cdt.json", "--json")[1])[0]["time"] == "8:20"
    assert cdt("report", "scans/b.png", "--out", "b.pdf")[0] == 1 and not (folder / "b.pdf").exists()


def test_classify(cdt, folder):
    status, output, _ = cdt("classify", "scans/c.json", "scans/b.png", "scans/a.png", "--fusion", "lstm", "--json")
    found = lines(output)
    assert (status, [line["label"] for line in found]) == (1, ["clock", None, "clock"])
    assert sum(found[0]["probabilities"].values()) == pytest.approx(1, abs=1e-4)


def test_explain(cdt, folder):
    cdt("explain", "scans/c.json", "--method", "all", "--out", "maps.npz")
    assert {name: maps.shape for name, maps in np.load("maps.npz").items()} == dict.fromkeys(METHODS, (5, 28, 28))
    cdt("explain", "scans/a.png", "--method", "gradient", "--out", "map.png")
    _, green, blue = np.array(Image.open("map.png"), int)[50:260].T
    assert (blue - green).max() > 50 and (green - blue).max() > 40, "purple for the class, and green against"


def test_sanity(cdt, folder):
    found = lines(cdt("sanity", "scans/c.json", "--method", "gradient", "--order", "last", "--seed", 3, "--json")[1])
    assert [line["stage"] for line in found] == [20, 40, 60, 80, 100]
    assert (found[0]["layers"][:2], found[0]["correlation"][0]) == (["original", "dense4"], 1)
    assert (found[0]["measure"], found[0]["seed"]) == ("signed", 3)


def test_own_weights_are_used_and_wrong_ones_named(cdt, folder):
    (folder / "own").mkdir()
    shutil.copy(SHIPPED_MODELS / "digits.safetensors", folder / "own" / "detector.safetensors")
    status, _, error = cdt("score", "scans/a.png", "--models", "own")
    assert status == 2 and "does not hold weights for this network" in error


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import cdt_core, cdt_core.cli.main", {"numpy", "torch", "cv2", "streamlit"}),
        (
            "import cdt_core.ui.shell, cdt_core.ui.score.stages, cdt_core.ui.process.stages",
            {"torch"},
        ),
    ],
)
def test_what_must_start_quickly_imports_nothing_heavy(code, absent):
    loaded = subprocess.run(
        [sys.executable, "-c", f"{code}, sys; print(*sys.modules)"], capture_output=True, text=True, check=True
    )
    assert absent.isdisjoint(loaded.stdout.split())


def test_sanity_gives_each_curve_its_floor_and_its_methods_verdict(cdt, folder):
    options = "--stage", 100, "--measure", "ink_magnitude", "--json"
    found = {
        method: lines(cdt("sanity", "scans/c.json", "--method", method, *options)[1])[0]
        for method in ("gradient_input", "guided_backprop")
    }
    assert [(line["floor"] > 0.3, line["passes"]) for line in found.values()] == [(True, None), (False, None)]
    assert cdt("sanity", "scans/c.json", "--method", "gradient", "--stage", 100)[1].split()[-1] == "unsure"


@pytest.mark.parametrize("command", ["sanity", "deletion"])
def test_a_scan_has_no_early_stage_and_says_so(cdt, folder, command):
    options = "--stage", 20, "--method", "gradient", "--json"
    status, output, error = cdt(command, "scans/a.png", *options)
    assert (status, output) == (1, "") and "only the 100% stage" in error
    status, output, error = cdt(command, "scans/a.png", "scans/c.json", *options)
    assert (status, lines(output)[0]["sketches"]) == (1, 1) and "a.png" in error


def test_deletion_has_a_line_for_each_method_and_for_chance(cdt, folder):
    found = lines(cdt("deletion", "scans/c.json", "scans/a.png", "--json")[1])
    assert [line["method"] for line in found] == [*METHODS, "random"]
    assert all(0 < line["area"] < 1 and line["sketches"] == 2 for line in found)


@pytest.mark.parametrize(("flags", "what"), [((), "sketch"), (("--scorer", "network"), "clock")])
def test_a_check_of_unreadable_files_says_what_it_looked_for(cdt, tmp_path, flags, what):
    (tmp_path / "notes.txt").write_text("Nothing is drawn here.")
    status, _, errors = cdt("deletion", tmp_path / "notes.txt", *flags)
    assert status != 0 and f"None of the files holds a {what} to check." in errors
