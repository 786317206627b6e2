"""What release be662b4 saved and promised. Its fixtures were made by that commit, and are never made again."""

import importlib
import inspect
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file

import cdt_core
from cdt_core.explain.curves import stored_result
from cdt_core.resources import APP_ROOT, SHIPPED_MODELS

RELEASED = Path(__file__).parents[1] / "fixtures" / "be662b4"
INTERFACE = json.loads((RELEASED / "interface.json").read_text())
LINES = {line["source"]: line for line in map(json.loads, (RELEASED / "lines.jsonl").read_text().splitlines())}
CASE_FILES = [name for name in LINES if name.endswith(".cdt.json")]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def cut_down_to(released, now):
    """`now` without the fields that have been added since."""
    if isinstance(released, dict) and isinstance(now, dict):
        return {key: cut_down_to(released[key], now[key]) for key in released if key in now}
    if isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        return list(map(cut_down_to, released, now))
    return now


def kinds(value):
    """The type of every field, with each list stood for by its first item."""
    if isinstance(value, dict):
        return {key: kinds(item) for key, item in value.items()}
    if isinstance(value, list):
        return [kinds(item) for item in value[:1]]
    return type(value).__name__


@pytest.mark.parametrize("name", [*CASE_FILES, "missing.png"])
def test_a_released_case_file_gives_the_line_that_it_gave(cdt, folder, name):
    assert cut_down_to(LINES[name], json.loads(cdt("score", name, "--json")[1])) == LINES[name]


@pytest.mark.parametrize("name", CASE_FILES)
def test_a_released_case_file_loses_nothing_when_saved_again(cdt, folder, name):
    assert cdt("report", name, "--out", "again.cdt.json")[0] == 0
    expected = LINES[name] | {"source": "again.cdt.json"}
    assert cut_down_to(expected, json.loads(cdt("score", "again.cdt.json", "--json")[1])) == expected
    before, after = (json.loads(Path(file).read_bytes()) for file in (name, "again.cdt.json"))
    for part in ("visit", "settings", "corrections", "drawing"):
        assert cut_down_to(before[part], after[part]) == before[part]
    assert cdt("report", name, "--out", "chart.pdf")[0] == 0


def test_a_scan_still_has_every_json_field(cdt, folder):
    released, now = LINES["clock.png"], json.loads(cdt("score", "clock.png", "--json")[1])
    added = now["criteria"].pop()
    assert added["code"] == "one_circle" and kinds(cut_down_to(released, now)) == kinds(released)
    assert [(one["name"], one["outcome"]) for one in now["criteria"]] == [
        (one["name"], one["outcome"]) for one in released["criteria"]
    ]


@pytest.mark.parametrize("name", ["corrected", "classical", "flagged"])
def test_the_fhir_record_keeps_its_codes(cdt, folder, name):
    released = json.loads((folder / f"{name}.fhir.json").read_text())
    cdt("report", f"{name}.cdt.json", "--out", "now.fhir.json")
    now = json.loads((folder / "now.fhir.json").read_text())
    # Further notes, the standard coding of the verdict, and the task come after the released ones.
    assert now["category"].pop()["coding"][0]["system"] == "urn:cdt-dashboard:task"
    del now["note"][len(released["note"]) :], now["interpretation"][0]["coding"][1:]
    assert cut_down_to(released, now) == released


def test_a_released_results_table_is_left_whole_and_a_new_one_begins_with_its_columns(cdt, folder):
    released = (folder / "results.csv").read_bytes()
    shutil.copy("clock.png", "new.png")
    status, output, error = cdt("score", *CASE_FILES, "clock.png", "new.png", "--csv", "results.csv", "--json")
    assert (status, output, (folder / "results.csv").read_bytes()) == (2, "", released)
    assert "cannot be resumed" in error and "earlier releases" in error
    cdt("score", *CASE_FILES, "--csv", "fresh.csv")
    fresh = (folder / "fresh.csv").read_bytes().splitlines()
    assert len(fresh) == len(CASE_FILES) + 1
    assert all(now.startswith(then) for now, then in zip(fresh, released.splitlines(), strict=False))


def test_the_public_names_and_arguments_remain():
    assert set(INTERFACE["names"]) <= set(cdt_core.__all__)
    for function in (cdt_core.score, cdt_core.score_all):
        assert {"file", "time", "reader", "scheme", "limits", "models"} <= inspect.signature(function).parameters.keys()
    limits = {
        name: cdt_core.Grades(**value) if isinstance(value, dict) else value
        for name, value in INTERFACE["limits"].items()
    }
    assert cut_down_to(INTERFACE["limits"], asdict(cdt_core.Limits(**limits))) == INTERFACE["limits"]
    case, missing = cdt_core.score(RELEASED / "clock.png"), next(cdt_core.score_all(RELEASED / "missing.png"))
    assert (case.score, case.passed, case.needs_review, case.summary()[:5]) == (3, False, False, "Fail.")
    assert (missing.error, missing.summary()) == ("There is no such file.", "Unreadable. There is no such file.")


@pytest.mark.parametrize("command", INTERFACE["commands"])
def test_every_flag_and_choice_remains(command):
    commands = importlib.import_module("cdt_core.cli.main")._parser()._subparsers._group_actions[0].choices
    now = {flag: one.choices for one in commands[command]._actions for flag in one.option_strings or [one.dest]}
    for flag, choices in INTERFACE["commands"][command].items():
        assert set(choices or ()) <= set(now[flag] or ())


def test_every_page_keeps_its_address():
    assert set(INTERFACE["pages"]) <= {page.stem for page in (APP_ROOT / "pages").glob("*.py")}


def test_weights_in_the_released_form_still_read_a_clock(tmp_path):
    """Today's weights, cut down to the released tensors and classes and saved without metadata."""
    for name, shapes in json.loads((RELEASED / "tensors.json").read_text()).items():
        state = load_file(SHIPPED_MODELS / f"{name}.safetensors")
        if name == "numerals":
            # The released crop reader knew no numeral, 1 to 24, illegible, and four turns.
            state |= {key: torch.cat([state[key][:25], state[key][-5:]]) for key in state if "layers.12" in key}
        if name == "detector":
            # The released detector knew seven parts, of four channels each, and no crossing-out.
            state |= {key: torch.cat([state[key][:28], state[key][32:]]) for key in state if key.startswith("heads")}
        assert {key: list(tensor.shape) for key, tensor in state.items()} == shapes
        save_file(state, tmp_path / f"{name}.safetensors")
    case = cdt_core.score(RELEASED / "clock.png", models=tmp_path)
    assert (case.score, len(case.reading.numerals), case.needs_review) == (3, 12, False)
    assert cdt_core.score(RELEASED / "clock.png", models=tmp_path, reader="classical").reading.numerals


def test_released_sanity_curves_open_whole():
    stored = json.loads((RELEASED / "sanity.json").read_text())
    result = stored_result(RELEASED)
    assert cut_down_to(stored["curves"], [asdict(curve) for curve in result.curves]) == stored["curves"]
    assert result.settings == stored["settings"] and result.example["first_100_gradient"].shape == (9, 28, 28)
