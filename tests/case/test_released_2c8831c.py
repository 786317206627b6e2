"""What users saved with release 2c8831c. Its fixtures were made by that commit, and are never made again."""

import json
import shutil
from pathlib import Path

import pytest

import cdt_core
from cdt_core.batch import cohort_file
from cdt_core.case.limits_file import read_limits
from tests.case.test_released import cut_down_to

RELEASED = Path(__file__).parents[1] / "fixtures" / "2c8831c"
CASE_FILES = ["command_and_copy.cdt.json", "own_limits.cdt.json"]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def released_lines(source):
    return [line for line in json_lines((RELEASED / "lines.jsonl").read_text()) if line["source"] == source]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", CASE_FILES)
def test_a_case_file_gives_the_lines_that_it_gave(cdt, folder, name):
    released = released_lines(name)
    assert released and cut_down_to(released, json_lines(cdt("score", name, "--json")[1])) == released


@pytest.mark.parametrize("name", CASE_FILES)
def test_a_case_file_loses_nothing_when_saved_again(cdt, folder, name):
    assert cdt("report", name, "--out", "again.cdt.json")[0] == 0
    before, after = (json.loads(Path(file).read_bytes()) for file in (name, "again.cdt.json"))
    del before["format_version"]
    assert cut_down_to(before, after) == before
    assert cdt("report", name, "--out", "chart.pdf")[0] == 0


def test_a_reviewed_cohort_opens_whole_and_can_be_saved_again():
    released = json_lines((RELEASED / "cohort_lines.jsonl").read_text())
    opened = cohort_file.load((RELEASED / "reviewed.cdt-cohort").read_bytes())
    for cohort in (opened, cohort_file.load(cohort_file.dump(opened))):
        lines = json.loads(json.dumps([line for file in cohort.lines_by_file() for line in file]))
        assert cut_down_to(released, lines) == released
        assert [row.reviewed for row in cohort.rows] == [True, True, True, True, False]
        assert (cohort.rows[1].adjustment.across, cohort.scale.best) == ((0, 99), 1)


def test_a_limits_file_gives_the_same_limits():
    limits = read_limits((RELEASED / "limits.toml").read_bytes())
    assert limits == cdt_core.Limits(minute_tolerance=0.4, poor_gap_deg=80.5)


def test_a_results_table_is_never_damaged(cdt, folder):
    released = (folder / "results.csv").read_bytes()
    shutil.copy("clock.png", "new.png")
    cdt("score", *CASE_FILES, "clock.png", "new.png", "--csv", "results.csv")
    assert (folder / "results.csv").read_bytes().startswith(released)
