"""A command clock with its copy, the printed forms, and one patient's visits across dates."""

import datetime
import io
import json
from dataclasses import replace
from functools import cache

import numpy as np
import pypdf
import pytest

import cdt_core
from cdt_core.case import case_file
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.case.visits import history_of
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Visit
from cdt_core.figures.score_history import score_history_png
from cdt_core.io.pdf import render_page
from cdt_core.load_models import load_reader
from cdt_core.pipeline import read_again
from cdt_core.records.blank_form import blank_form
from cdt_core.records.kinds import FHIR, RECORDS, file_name
from cdt_core.records.options import RecordOptions
from cdt_core.records.visits_pdf import visits_pdf
from cdt_core.records.visits_table import column_heading, visit_rows, visit_warnings
from cdt_core.wording.patient import LANGUAGES
from tests.captures import form, paste, photographed
from tests.clocks import clock, encoded, pdf_text, png


@cache
def case_of(fault, seed=0):
    return cdt_core.score(png(fault, seed))


def seen(fault, year, reference="A-17", seed=0, **details):
    visit = Visit(reference, datetime.date(year, 3, 4), **details)
    return f"{year}.cdt.json", case_of(fault, seed).with_visit(visit)


def row(history, heading):
    return [cell.text for cell in visit_rows(history)[heading]]


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


@pytest.mark.parametrize(
    ("command", "copy", "words"),
    [
        ("minute_on_ten", "none", "The copy mended a wrong minute hand."),
        ("repeated", "omitted", "The copy mended repeated numerals; it still has missing numerals."),
        ("none", "one_hand", "The copy has too few hands."),
        ("no_hands", "minute_on_ten", "The copy mended too few hands; it has a wrong minute hand."),
        ("none", "none", "The copy has no fault, like the command clock."),
        ("minute_on_ten", "no_hands", "The copy mended nothing; it has too few hands."),
        ("omitted", "word", "As the machine read them, the copy mended nothing; it has no likeness to a clock."),
    ],
)
def test_what_the_copy_mended(command, copy, words):
    assert CommandAndCopy.joined(case_of(command), case_of(copy)).comparison == words


def test_clocks_scored_differently_are_not_compared_and_two_patients_are_not_joined():
    other_time = case_of("none").rescored(replace(case_of("none").settings, time=ClockTime(8, 20)))
    assert "not compared" in CommandAndCopy.joined(case_of("none"), other_time).comparison
    with pytest.raises(cdt_core.InputError, match="different patient references"):
        CommandAndCopy.joined(seen("none", 2020)[1], seen("none", 2020, "B-2")[1])
    with pytest.raises(cdt_core.InputError, match="different dates"):
        CommandAndCopy.joined(seen("none", 2020)[1], seen("none", 2022)[1])


def test_a_copy_is_scored_against_its_command_clocks_time(cdt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.png").write_bytes(encoded(clock(hands=(8.2, 4)).image().image))
    cdt("report", "a.png", "--time", "8:20", "--patient", "A-17", "--out", "command.cdt.json")
    assert cdt("report", "command.cdt.json", "--copy-file", "a.png", "--patient", "a-17", "--out", "note.txt")[0] == 0
    note = (tmp_path / "note.txt").read_text()
    assert "Then 8:20 copied: pass" in note and "not the usual time" in note
    (tmp_path / "copy.cdt.json").write_bytes(case_file.dump(seen("none", 2020, task="copy")[1]))
    assert "filed as a copy" in cdt("report", "copy.cdt.json", "--copy-file", "a.png", "--out", "other.txt")[2]


def test_one_case_file_and_one_pdf_hold_both_clocks(cdt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = paste(paste(form(), clock(), 60, 500, 520), clock("minute_on_ten"), 640, 520, 500)
    (tmp_path / "page.png").write_bytes(encoded(page))
    both = "--clock", 2, "--copy-clock", 1, "--patient", "A-17"
    assert cdt("report", "page.png", *both, "--out", "visit.cdt.json")[0] == 0
    assert json.loads((tmp_path / "visit.cdt.json").read_text())["copy_comparison"]["mended"] == ["wrong_minute_hand"]
    assert cdt("report", "visit.cdt.json", "--out", "visit.pdf")[0] == 0
    command, copy = pages_of((tmp_path / "visit.pdf").read_bytes())
    assert "command (clock 1 of 2)" in command and "Fail:" in command and "mended a wrong minute hand" in command
    assert "copy (clock 2 of 2)" in copy and "Pass:" in copy and "Patient: A-17" in copy
    assert "is of one clock" in cdt("report", "visit.cdt.json", "--out", "a.fhir.json")[2]
    assert "the same clock" in cdt("report", "page.png", "--clock", 1, "--copy-clock", 1, "--out", "a.pdf")[2]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_form_is_in_the_patients_language_and_has_no_figures(cdt, tmp_path, code):
    assert cdt("form", "--language", code, "--time", "8:20", "--out", tmp_path / "form.pdf")[0] == 0
    text = pdf_text((tmp_path / "form.pdf").read_bytes())
    assert LANGUAGES[code].instruction(ClockTime(8, 20)) in text and not any(map(str.isdigit, text))


def test_the_forms_own_wording_stays_text_and_must_fit(cdt, tmp_path):
    assert "Narysuj <b>zegar</b> & żółw" in pdf_text(blank_form(instruction="Narysuj <b>zegar</b> & żółw"))
    status, _, error = cdt("form", "--task", "copy", "--instruction", "word " * 80, "--out", tmp_path / "form.pdf")
    assert status == 2 and "room for 3" in error
    assert "钟 часы" in pdf_text(blank_form(instruction="钟 часы"))
    assert 'lacks "क"' in cdt("form", "--instruction", "क часы", "--out", tmp_path / "form.pdf")[2]


def copy_form(paper):
    return render_page(blank_form(paper=paper, task="copy"), 150 / 72)[..., 0].copy()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("capture", [np.asarray, photographed, np.rot90])
def test_on_our_copy_form_the_patients_clock_is_scored_and_never_the_model(paper, capture):
    page = copy_form(paper)
    pen = clock("minute_on_ten", face="absent", seed=3, mess=0.35)
    filled = paste(page.copy(), pen, page.shape[1] // 2 - 285, round(212 / 25.4 * 150) - 285, 570)
    case = cdt_core.score(encoded(np.ascontiguousarray(capture(filled))))
    assert (case.score, case.needs_review) == (3, False)
    with pytest.raises(cdt_core.UnreadableError, match="printed"):
        cdt_core.score(encoded(np.ascontiguousarray(capture(page))))


def test_faults_are_new_or_gone_in_date_order():
    history = history_of([seen("none", 2024), seen("none", 2021, seed=1), seen("omitted", 2022), seen("word", 2025)])
    assert row(history, "File") == [f"{year}.cdt.json" for year in (2021, 2022, 2024, 2025)]
    assert row(history, "Missing numerals") == ["no", "new", "gone", "not judged"]


def test_an_undated_clock_is_not_taken_for_the_latest_visit():
    undated = "scan.cdt.json", case_of("omitted").with_visit(Visit("A-17"))
    history = history_of([seen("none", 2021), undated, seen("one_hand", 2024)])
    assert list(map(column_heading, history.columns)) == ["Undated", "2021-03-04", "2024-03-04"]
    assert row(history, "Missing numerals") == ["yes", "no", "no"]
    assert visit_warnings(history) == ["Undated, and so not in order, not compared and not plotted: scan.cdt.json."]


@pytest.mark.parametrize("suffix", [".pdf", ".txt", FHIR])
def test_only_an_undated_record_says_that_it_is_undated(suffix):
    for case in (case_of("none"), seen("none", 2021)[1]):
        data = RECORDS[suffix].write([case], RecordOptions())
        words = pdf_text(data) if suffix == ".pdf" else data.decode()
        assert ["undated" in one for one in (words, file_name(case.visit, suffix))] == [not case.visit.date] * 2


def test_letter_case_makes_no_other_patient_and_the_odd_one_is_not_compared():
    history = history_of([seen("none", 2021, "a-17"), seen("omitted", 2022, "B-2"), seen("one_hand", 2023, "A-17")])
    assert [column.odd_patient for column in history.columns] == [False, True, False]
    assert (row(history, "Missing numerals"), row(history, "Too few hands")[2]) == (["no", "yes", "no"], "new")
    assert visit_warnings(history) == ["The patient references differ (A-17, B-2). These may be different people."]


def test_a_copy_is_compared_only_with_a_copy():
    history = history_of([seen("omitted", 2021), seen("none", 2022, task="copy")])
    assert (row(history, "Missing numerals"), visit_warnings(history)) == (["yes", "no"], [])


def test_the_same_file_twice_is_shown_once_and_named():
    name, case = seen("none", 2021)
    history = history_of([(name, case), ("again.cdt.json", case)])
    assert len(history.columns) == 1 and score_history_png(history) is None
    assert visit_warnings(history) == ["again.cdt.json is the same record as 2021.cdt.json, and is shown once."]


def test_one_drawing_under_two_readers_is_no_decline():
    name, case = seen("roman", 2021)
    classical = read_again(case, case.settings, load_reader("classical"))
    history = history_of([(name, case), ("b.cdt.json", classical.with_visit(seen("none", 2022)[1].visit))])
    warnings = " ".join(visit_warnings(history))
    assert classical.score > case.score and "hold the same drawing" in warnings and "Reader differs" in warnings
    assert "new" not in [cell.text for cells in visit_rows(history).values() for cell in cells]


def test_every_visit_and_every_warning_is_in_the_pdf():
    visits = [seen("none", 2015 + seed, seed=seed) for seed in range(4)] + [seen("omitted", 2022, "<b>B</b>")]
    first, second = pages_of(visits_pdf(history_of(visits)))
    assert all(f"{year}-03-04" in first for year in range(2015, 2019)) and "<b>B</b>: check" in second
    assert "may be different people" in first and "may be different people" in second
