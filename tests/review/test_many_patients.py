"""Visits with the records of many patients: nobody's clock is shown as another's, and no file goes unmentioned."""

import datetime
from dataclasses import replace
from pathlib import Path

import numpy as np

from cdt_core.case import case_file
from cdt_core.case.visits import history_of
from cdt_core.clock.visit import Visit
from cdt_core.io.archive import Member
from cdt_core.records.reopenable_pdf import reopenable_pdf
from cdt_core.records.visits_pdf import visits_pdf
from cdt_core.records.visits_table import KEY, visit_rows, visit_warnings
from cdt_core.review.encounter import Encounter
from cdt_core.review.visit_files import NO_RECORD, read_all
from cdt_core.review.visits import CURRENT_CLOCK, Patient, Visits
from cdt_core.ui.visits.history import history_shown
from tests.clocks import pdf_text, png, zipped
from tests.records.test_reopening import rewritten, scan
from tests.review.making import WRONG_HAND, case_with, typing
from tests.review.tab import Tab

OLD_PDF = Path(__file__).parents[1] / "fixtures" / "be662b4" / "corrected.pdf"
NO_CLOCK = Encounter()


def drawn(number, reference, year=2024):
    case = case_with(WRONG_HAND).with_visit(Visit(reference, datetime.date(year, 3, 4)))
    return replace(case, picture=np.full_like(case.picture, number))


def visits_of(files):
    return Visits().with_file(
        *read_all(Member(name, len(data), lambda data=data: data) for name, data in files.items())
    )


def ward():
    cases = {"a1": drawn(11, "A-17", 2023), "b": drawn(12, "B-2"), "a2": drawn(13, " a-17")}
    return visits_of({name: case_file.dump(case) for name, case in cases.items()})


def names(visits, encounter=NO_CLOCK):
    return [name for name, _ in visits.named_cases(encounter)]


def current(reference):
    tab = Tab().open([2])
    tab.command(typing(reference=reference))
    return tab.encounter


def test_nobody_is_shown_until_chosen_and_then_only_their_clocks():
    assert names(ward()) == names(ward(), current("")) == names(ward(), current("C-3")) == []
    assert [names(ward().choosing(patient)) for patient in ward().by_patient] == [["a1", "a2"], ["b"]]


def test_the_current_clock_brings_up_its_own_patient_and_never_joins_another():
    encounter = current("b-2")
    assert names(ward(), encounter) == [CURRENT_CLOCK, "b"]
    of_another = replace(ward().choosing(Patient(reference="a-17")), vouched_for=encounter.id)
    assert names(of_another, encounter) == ["a1", "a2"]


def test_a_clock_that_was_vouched_for_does_not_follow_to_the_next_patient():
    encounter = current("")
    visits = replace(ward().choosing(Patient(reference="b-2")), vouched_for=encounter.id)
    assert names(visits, encounter) == [CURRENT_CLOCK, "b"]
    assert names(visits.choosing(Patient(reference="a-17")), encounter) == ["a1", "a2"]
    assert names(visits.without(visits.files[1]), encounter) == ["a1", "a2"]


def test_each_record_with_no_reference_stands_alone():
    cases = {"x": drawn(11, ""), "y": drawn(12, " "), "a": drawn(13, "A-17")}
    visits = visits_of({name: case_file.dump(case) for name, case in cases.items()})
    shown = [names(visits.choosing(patient), current("")) for patient in visits.by_patient]
    assert shown[0] == ["a"] and sorted(shown[1:]) == [["x"], ["y"]]


def test_a_file_whose_clocks_are_of_two_patients_gives_each_their_own():
    visits = visits_of({"both": case_file.dump(drawn(11, "A-17"), drawn(12, "B-2"))})
    assert [[clock.case.picture[0, 0] for clock in own] for own in visits.by_patient.values()] == [[11], [12]]


def test_a_visit_as_pdf_and_as_case_file_is_shown_once_with_no_warning():
    for reference in ("A-17", ""):
        case = drawn(11, reference)
        visits = visits_of({"ward/a.pdf": reopenable_pdf([case]), "ward/a.cdt.json": case_file.dump(case)})
        assert names(visits) == ["a.cdt.json, a.pdf"]
        assert visit_warnings(history_of(visits.named_cases(NO_CLOCK))) == []


def test_a_drawing_that_is_filed_under_two_references_is_found():
    cases = {"typo": drawn(11, "A-71"), "mended": drawn(11, "A-17"), "draft": drawn(12, ""), "own": drawn(12, "A-17")}
    visits = visits_of({name: case_file.dump(case) for name, case in cases.items()})
    clocks = visits.by_patient[Patient(reference="a-17")]
    assert [[twin.name for twin in visits.under_other_references(clock)] for clock in clocks] == [["typo"], []]


def test_the_pdf_warns_of_such_a_drawing_and_does_not_name_the_other_patient():
    tab = Tab()
    files = {"A-71.cdt.json": case_file.dump(drawn(11, "A-71")), "mended": case_file.dump(drawn(11, "A-17"))}
    tab.visits = visits_of(files).choosing(Patient(reference="a-17"))
    text = pdf_text(visits_pdf(history_shown(tab)))
    assert "mended is also filed under another patient reference" in text and "A-71" not in text


def test_every_file_that_gives_no_record_is_left_out_with_its_cause():
    stored, pdf = case_file.dump(drawn(11, "A-17")), reopenable_pdf([drawn(12, "A-17")])
    inside = {"a.pdf": pdf, "old.pdf": OLD_PDF.read_bytes(), "merged.pdf": rewritten(scan(), pdf), "scan.pdf": scan()}
    files = {"w.zip": zipped(inside), "cut.zip": b"PK", "cut.cdt.json": stored[:900], "scan.png": png()}
    visits = visits_of(files | {"ward/.DS_Store": b"\0"})
    causes = {
        "w.zip/old.pdf": "earlier releases",
        "w.zip/merged.pdf": "case file is lost",
        "w.zip/scan.pdf": NO_RECORD,
        "cut.zip": "zip is damaged",
        "cut.cdt.json": "cut short",
        "scan.png": NO_RECORD,
    }
    assert names(visits) == ["a.pdf"]
    assert {one.name: causes[one.name] in one.cause for one in visits.left_out} == dict.fromkeys(causes, True)


def test_the_pdf_has_the_key_and_says_what_each_letter_marks():
    history = history_of([("a", drawn(11, "A-17"))])
    [marks] = visit_rows(history)["Marks"]
    text = pdf_text(visits_pdf(history))
    assert marks.text.startswith("(A) The minute hand") and marks.text in text
    assert all(f"{sign.text} {meaning}" in text for sign, meaning in KEY)
