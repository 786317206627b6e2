"""The table for statistics, resuming it, and the workers that fill it."""

import csv
import json
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import psutil
import pytest

import cdt_core
from cdt_core.batch import columns, resuming
from cdt_core.clock.process import ProcessMeasures
from cdt_core.drawing.process import StrokeRow
from cdt_core.resources import SHIPPED_MODELS
from tests.clocks import clock, png, stroke_file


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, data in {"a.png": png(), "b.json": stroke_file("minute_on_ten")}.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


def table(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


def sources(output):
    return [json.loads(line)["source"] for line in output.splitlines()]


def test_the_two_tables_cannot_share_a_file(cdt):
    assert "the same file" in cdt("score", "b.json", "--csv", "one.csv", "--strokes", "./one.csv")[2]
    assert not Path("one.csv").exists()


def test_every_number_and_the_manifests_own_columns_are_in_the_table(cdt):
    Path("list.csv").write_text("file,score,Age,status,z\nb.json,3,81,=ill,-1.5\n")
    error = cdt("score", "--manifest", "list.csv", "--csv", "out.csv", "--strokes", "strokes.csv")[2]
    [row], strokes = table("out.csv"), table("strokes.csv")
    assert '"score" for the score' in error
    assert [row[name] for name in ("known_score", "Age", "manifest_status", "z")] == ["3", "81", "'=ill", "-1.5"]
    assert (row["status"], row["criterion_minute_hand"], row["mini_cog_points"]) == ("scored", "failed", "0")
    assert float(row["minute_error_numerals"]) == pytest.approx(-4, abs=0.2)
    assert len(strokes) == int(row["stroke_count"]) == len(clock("minute_on_ten").marks)
    assert (strokes[0]["part"], strokes[1]["numeral"], strokes[-1]["end_s"]) == ("face", "1", row["total_s"])


def test_the_data_dictionary_is_complete_and_published():
    def names(some):
        return [column.name for column in some]

    assert names(columns.MEASURES) == list(cdt_core.score(png()).to_dict()["measures"])
    assert names(columns.PROCESS) == [field.name for field in fields(ProcessMeasures)]
    assert names(columns.STROKES)[4:] == [field.name for field in fields(StrokeRow)]
    assert len(set(names(columns.RESULTS))) == len(columns.RESULTS)
    published = Path(__file__).parents[2] / "docs" / "data-dictionary.md"
    assert published.read_text() == columns.dictionary_markdown()


SAVED_AGAIN = {
    "Excel": lambda data: data.replace(b"True", b"TRUE").replace(b"False", b"FALSE").replace(b",11:10,", b",11:10:00,"),
    "no mark, no last line end": lambda data: data[3:].replace(b"\r\n", b"\n").rstrip(),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_table_that_was_saved_again_is_only_added_to(cdt, how):
    cdt("score", "a.png", "--csv", "out.csv")
    saved = SAVED_AGAIN[how](Path("out.csv").read_bytes())
    Path("out.csv").write_bytes(saved)
    assert sources(cdt("score", "a.png", "b.json", "--csv", "out.csv", "--json")[1]) == ["b.json"]
    assert Path("out.csv").read_bytes().startswith(saved)
    assert [row["source"] for row in table("out.csv")] == ["a.png", "b.json"]


@pytest.mark.parametrize(
    "change",
    [lambda data: data.replace(b",", b";"), lambda data: data + b"checked by A. Nurse", lambda data: data + b"x,y\r\n"],
)
def test_a_table_that_is_not_understood_is_left_as_it_is(cdt, change):
    cdt("score", "a.png", "--csv", "out.csv")
    changed = change(Path("out.csv").read_bytes())
    Path("out.csv").write_bytes(changed)
    status, _, error = cdt("score", "a.png", "b.json", "--csv", "out.csv")
    assert (status, Path("out.csv").read_bytes()) == (2, changed) and "cannot be resumed" in error


def test_a_file_that_was_missing_is_tried_again_and_has_one_row(cdt):
    for _ in range(2):
        assert cdt("score", "late.png", "a.png", "--csv", "out.csv")[0] == 1
    Path("late.png").write_bytes(png("omitted"))
    assert cdt("score", "late.png", "a.png", "--csv", "out.csv")[0] == 0
    assert [(row["source"], row["score_1_is_best"]) for row in table("out.csv")] == [("a.png", "1"), ("late.png", "4")]


def scores(name="out.csv"):
    return [(row["source"], row["score_1_is_best"]) for row in table(name)]


def assert_refused(cdt, cause, *call):
    before = Path("out.csv").read_bytes()
    status, output, error = cdt("score", *call, "--csv", "out.csv")
    assert (status, output, Path("out.csv").read_bytes()) == (2, "", before)
    assert cause in error and "It is unchanged" in error


@pytest.mark.parametrize("workers", [1, 2])
def test_a_replaced_scan_is_scored_again_and_loses_its_old_pass(cdt, workers):
    cdt("score", "a.png", "b.json", "--csv", "out.csv", "--jobs", workers)
    Path("a.png").write_bytes(png("omitted"))
    _, output, error = cdt("score", "a.png", "b.json", "--csv", "out.csv", "--json")
    assert (sources(output), scores()) == (["a.png"], [("b.json", "3"), ("a.png", "4")])
    assert "a.png is scored again" in error and "Its score was 1" in error


@pytest.mark.parametrize(
    ("row", "expected"),
    [("8:20,A,1", ("8:20", "A", "1")), ("11:10,B,1", ("11:10", "B", "1")), ("11:10,A,2", ("11:10", "A", "2"))],
)
def test_a_corrected_manifest_leaves_no_row_as_it_was(cdt, row, expected):
    for cells in ("11:10,A,1", row):
        Path("list.csv").write_text(f"file,time,id,score\na.png,{cells}\n")
        cdt("score", "--manifest", "list.csv", "--csv", "out.csv")
    assert [(one["time"], one["id"], one["known_score"]) for one in table("out.csv")] == [expected]


def test_other_weights_or_another_version_cannot_share_a_table(cdt, monkeypatch):
    cdt("score", "a.png", "--csv", "out.csv")
    Path("own").mkdir()
    weights = Path(shutil.copy(SHIPPED_MODELS / "finder.safetensors", "own"))
    assert "1 of 1 files are already" in cdt("score", "a.png", "--csv", "out.csv", "--models", "own")[2]
    weights.write_bytes(weights.read_bytes()[:-2] + b"\1\2")
    assert_refused(cdt, "weights", "a.png", "--models", "own")
    monkeypatch.setattr(resuming, "VERSION", "99")
    assert_refused(cdt, "version", "a.png")


def test_a_scan_that_is_out_of_reach_does_not_cost_its_result(cdt):
    cdt("score", "a.png", "b.json", "--csv", "out.csv")
    Path("a.png").unlink()
    assert_refused(cdt, "a.png cannot be checked", "a.png", "b.json")
    assert "keeps 1 row, unchecked" in cdt("score", "b.json", "--csv", "out.csv")[2]
    assert scores() == [("a.png", "1"), ("b.json", "3")]


@pytest.mark.parametrize("change", [*SAVED_AGAIN.values(), lambda data: data.replace(b"\r\n", b",checked\r\n")])
def test_a_table_that_may_have_been_edited_never_loses_a_row(cdt, change):
    cdt("score", "a.png", "--csv", "out.csv")
    Path("out.csv").write_bytes(change(Path("out.csv").read_bytes()))
    Path("a.png").write_bytes(png("omitted"))
    assert_refused(cdt, "a.png is out of date", "a.png")


def test_a_renamed_case_file_with_settings_of_its_own_does_not_block_a_resume(cdt):
    cdt("report", "a.png", "--scheme", "suermann", "--time", "8:20", "--out", "a.cdt.json")
    Path("a.cdt.json").rename("visit (1).json")
    cdt("score", "visit (1).json", "--csv", "out.csv")
    status, output, _ = cdt("score", "visit (1).json", "a.png", "--csv", "out.csv", "--json")
    assert (status, sources(output), len(scores())) == (0, ["a.png"], 2)


def test_a_file_whose_rows_were_cut_short_is_scored_again_whole(cdt):
    Path("two.ndjson").write_bytes(stroke_file() + b"\n" + stroke_file("omitted"))
    cdt("score", "a.png", "two.ndjson", "--csv", "out.csv")
    whole = Path("out.csv").read_bytes()
    Path("out.csv").write_bytes(whole[: whole.rindex(b"two.ndjson")])
    cdt("score", "a.png", "two.ndjson", "--csv", "out.csv")
    assert (Path("out.csv").read_bytes(), len(scores())) == (whole, 3)


def test_a_file_listed_twice_counts_once_unless_its_scores_differ(cdt):
    Path("list.csv").write_text("file,score\na.png,1\nA.PNG,1\nb.json,3\nb.json,4\n")
    found = json.loads(cdt("evaluate", "list.csv", "--json")[1])
    assert found["clocks"] == 1 and [warning[-14:] for warning in found["warnings"]] == [
        "unted once: 1.",
        "e left out: 1.",
    ]


@pytest.mark.parametrize("victim", ["parent", "worker"])
def test_a_killed_process_leaves_no_workers_and_no_traceback(victim):
    call = [sys.executable, "-m", "cdt_core.cli", "score", *["a.png"] * 500, "--jobs", "2", "--json"]
    with psutil.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as parent:
        parent.stdout.readline()
        workers = [child for child in parent.children() if "spawn_main" in " ".join(child.cmdline())]
        (parent if victim == "parent" else workers[0]).kill()
        # The pipes close only once every process that holds them has ended.
        error = parent.communicate(timeout=120)[1]
    assert len(workers) == 2 and "Traceback" not in error
    assert victim == "parent" or "A worker was killed" in error
