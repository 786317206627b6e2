"""What the commands write: nothing is replaced unasked, and no date is invented."""

import json
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfWriter
from pypdf.annotations import PolyLine

from cdt_core.case import case_file
from cdt_core.records.kinds import RECORDS
from tests.clocks import png, stroke_file


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.png").write_bytes(png())
    Path("a.json").write_bytes(stroke_file())


WRITERS = {
    **{f"visit{suffix}": ["report", "a.png", "--out", f"visit{suffix}"] for suffix in RECORDS},
    "form.pdf": ["form", "--out", "form.pdf"],
    "maps.png": ["explain", "a.json", "--method", "gradient", "--out", "maps.png"],
    "maps.npz": ["explain", "a.json", "--method", "gradient", "--out", "maps.npz"],
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_is_replaced_only_with_force(cdt, name):
    Path(name).write_bytes(b"earlier")
    status, output, error = cdt(*WRITERS[name])
    assert (status, output, Path(name).read_bytes()) == (2, "", b"earlier") and "--force" in error
    assert cdt(*WRITERS[name], "--force")[0] == 0 and Path(name).read_bytes() != b"earlier"


@pytest.mark.parametrize("name", WRITERS)
def test_a_form_or_a_map_can_be_made_again_and_a_record_cannot(cdt, name):
    assert [cdt(*WRITERS[name])[0] for _ in range(2)] == [0, 2 if name.startswith("visit") else 0]


@pytest.mark.parametrize("incremental", [False, True])
def test_a_form_that_was_drawn_on_in_a_viewer_is_kept(cdt, incremental):
    cdt(*WRITERS["form.pdf"])
    viewer = PdfWriter("form.pdf", incremental=incremental)
    viewer.add_metadata({"/Creator": "cdt form"})
    viewer.add_annotation(0, PolyLine([(300, 370), (360, 420)]))
    viewer.write("form.pdf")
    drawn_on = Path("form.pdf").read_bytes()
    assert (cdt(*WRITERS["form.pdf"])[0], Path("form.pdf").read_bytes()) == (2, drawn_on)


def test_arrays_that_are_no_maps_are_kept(cdt):
    np.savez("maps.npz", gradient=[1], labels=[2])
    assert (cdt(*WRITERS["maps.npz"])[0], list(np.load("maps.npz"))) == (2, ["gradient", "labels"])


def test_an_empty_file_needs_no_force_and_the_input_is_never_replaced(cdt):
    Path("made_by_mktemp.txt").touch()
    assert cdt("report", "a.png", "--out", "made_by_mktemp.txt")[0] == 0
    assert cdt("report", "a.png", "--out", "a.png", "--force")[0] == 2 and Path("a.png").read_bytes() == png()


@pytest.mark.parametrize(("model", "network"), [("digits", "digits"), ("reader", "finder")])
def test_training_replaces_only_the_weights_of_its_own_run(cdt, model, network):
    Path(f"{network}.safetensors").write_bytes(b"earlier")
    call = "train", model, "--out", "."
    assert "--force" in cdt(*call)[2]
    # Past that check, the run stops for lack of data.
    no_data = cdt("train", model, "--out", "elsewhere")
    assert cdt(*call, "--force") == no_data
    Path("checkpoints").mkdir()
    Path(f"checkpoints/{network}.pt").touch()
    assert cdt(*call) == no_data


def dates(name):
    return [case.visit.date and str(case.visit.date) for case in case_file.load(Path(name).read_bytes())]


def test_a_scan_has_no_date_but_the_one_that_is_given(cdt):
    cdt("report", "a.png", "--out", "undated.cdt.json")
    cdt("report", "a.png", "--out", "undated.fhir.json")
    assert dates("undated.cdt.json") == [None]
    assert "effectiveDateTime" not in json.loads(Path("undated.fhir.json").read_text())
    cdt("report", "undated.cdt.json", "--copy-file", "a.json", "--date", "2019-03-04", "--out", "both.cdt.json")
    assert dates("both.cdt.json") == ["2019-03-04", "2019-03-04"]


def test_a_case_file_is_never_moved_to_another_date(cdt):
    cdt("report", "a.png", "--date", "2019-03-04", "--out", "a.cdt.json")
    assert cdt("report", "a.cdt.json", "--date", "2019-03-04", "--out", "same.txt")[0] == 0
    status, _, error = cdt("report", "a.cdt.json", "--date", "2019-04-03", "--out", "other.txt")
    assert status == 2 and "is dated 2019-03-04" in error and not Path("other.txt").exists()


@pytest.mark.parametrize(("date", "cause"), [("03/04/2019", "year first"), ("2919-03-04", "in the future")])
def test_a_date_that_is_ambiguous_or_to_come_is_refused(cdt, date, cause):
    status, _, error = cdt("report", "a.png", "--date", date, "--out", "a.txt")
    assert status == 2 and cause in error
