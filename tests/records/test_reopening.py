"""Our PDF restores its visit wherever a case file does, and no PDF of ours is scored as a scan."""

import datetime
import io
import json
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pypdf
import pytest
from reportlab.pdfgen.canvas import Canvas

import cdt_core
from cdt_core.batch.cohort import Cohort
from cdt_core.batch.jobs import Job
from cdt_core.batch.sketches import open_sketches
from cdt_core.case import case_file
from cdt_core.case.case import Settings
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.case.visits import history_of
from cdt_core.clock.visit import Visit
from cdt_core.io import own_pdf
from cdt_core.io.pdf import render_page
from cdt_core.load_models import load_reader
from cdt_core.records.blank_form import blank_form
from cdt_core.records.kinds import FHIR, PDF, RECORDS
from cdt_core.records.options import RecordOptions
from cdt_core.records.visits_pdf import visits_pdf
from cdt_core.review import load
from cdt_core.review.workspace import Workspace
from tests.clocks import clock, encoded, png, zipped
from tests.review.making import DAY, signing, typing
from tests.review.tab import Tab

FIXTURES = Path(__file__).parents[1] / "fixtures"


def visit(reference="Müller 17"):
    """A command clock with an override, and its copy. Each patient's is signed once, so that its time is one."""
    return _signed_visit(reference)


@cache
def _signed_visit(reference):
    details = Visit(reference, datetime.date(2025, 3, 4), notes="Wore glasses")
    command, copy = (cdt_core.score(png(fault)).with_visit(details) for fault in ("minute_on_ten", "none"))
    both = CommandAndCopy.joined(command, copy)
    return both.command.signed(2, "Self-corrected", "A. Nurse"), both.copy.signed(1, by="A. Nurse")


def pdf_of(cases):
    return RECORDS[PDF].write(cases, RecordOptions())


@cache
def record(reference="Müller 17"):
    return pdf_of(visit(reference))


def attachments_of(pdf):
    return {name: data for name, [data] in pypdf.PdfReader(io.BytesIO(pdf)).attachments.items()}


def rewritten(*pdfs, attachments=None):
    """Their pages in a new file, with no metadata and only these attachments."""
    writer, output = pypdf.PdfWriter(), io.BytesIO()
    for pdf in pdfs:
        for page in pypdf.PdfReader(io.BytesIO(pdf)).pages:
            writer.add_page(page)
    for name, data in (attachments or {}).items():
        writer.add_attachment(name, data)
    writer.write(output)
    return output.getvalue()


def scan():
    return encoded(clock("omitted").image().image, "PDF")


def test_another_program_finds_the_very_case_file_in_the_pdf():
    assert list(attachments_of(record()).values()) == [case_file.dump(*visit())]


def test_the_library_restores_the_visit_also_after_a_viewer_has_saved_it_with_its_attachment():
    for pdf in (record(), rewritten(record(), attachments=attachments_of(record()))):
        assert case_file.dump(*cdt_core.score_all(pdf)) == case_file.dump(*visit())


def test_a_note_that_quotes_another_records_footer_changes_nothing():
    case = visit()[1].with_visit(replace(visit()[1].visit, notes=own_pdf.footer_for(b"another")))
    assert cdt_core.score(pdf_of([case])).visit == case.visit


def test_the_commands_take_the_pdf_as_they_take_its_case_file(cdt, tmp_path, monkeypatch):
    def lines(path):
        status, output, _ = cdt("score", path, "--json")
        assert status == 0
        return [json.loads(line) | {"source": ""} for line in output.splitlines()]

    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    Path("folder/a.pdf").write_bytes(record())
    Path("a.zip").write_bytes(zipped({"a.pdf": record()}))
    Path("a.cdt.json").write_bytes(case_file.dump(*visit()))
    assert lines("folder") == lines("a.zip") == lines("a.cdt.json")
    assert cdt("report", "folder/a.pdf", "--out", "again.cdt.json")[0] == 0
    assert Path("again.cdt.json").read_bytes() == Path("a.cdt.json").read_bytes()
    assert "with --clock" in cdt("report", "folder/a.pdf", "--page", 2, "--out", "copy.txt")[2]


def test_a_table_with_a_pdf_for_another_time_is_resumed(cdt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.png").write_bytes(png())
    cdt("report", "a.png", "--time", "8:20", "--out", "a.pdf")
    assert [cdt("score", "a.pdf", "--csv", "results.csv")[0] for _ in range(2)] == [0, 0]


def test_a_cohort_and_the_sketch_pages_get_its_clocks():
    cohort = Cohort([Job("a.pdf", record)], Settings())
    cohort.score_next(load_reader())
    assert [(row.now.line["score"], row.now.line["signed_by"]) for row in cohort.rows] == [
        (2, "A. Nurse"),
        (1, "A. Nurse"),
    ]
    assert (open_sketches(record()).load(1).image == visit()[1].picture).all()


@pytest.mark.parametrize(("suffix", "saves"), [(PDF, True), (FHIR, False), (".txt", False)])
def test_only_a_record_that_reopens_saves_the_work(suffix, saves):
    tab = Tab().open([3])
    tab.command(typing(reference="A-17", date=DAY), signing())
    tab.ask_for(suffix)
    [(delivery_id, delivery)] = tab.deliveries.items()
    assert tab.losses_in_tab()
    tab.use(Workspace.hear_of_delivery, delivery_id, True)
    assert bool(tab.losses_in_tab()) != saves
    if saves:
        later = Tab()
        later.use(load.open_bytes, delivery.data, delivery.name)
        assert case_file.dump(later.case) == case_file.dump(tab.case)


def with_a_changed_attachment():
    [(name, data)] = attachments_of(record()).items()
    return rewritten(record(), attachments={name: data.replace(b"Wore glasses", b"Wore glosses")})


def as_a_picture_with_its_attachment():
    return rewritten(encoded(render_page(record(), 2), "PDF"), attachments=attachments_of(record()))


NO_SCANS = {
    "first release": (lambda: (FIXTURES / "be662b4/corrected.pdf").read_bytes(), "earlier release"),
    "second release": (lambda: (FIXTURES / "2c8831c/command_and_copy.pdf").read_bytes(), "earlier release"),
    "old, saved again": (lambda: rewritten((FIXTURES / "be662b4/corrected.pdf").read_bytes()), "earlier release"),
    "released visits": (lambda: (FIXTURES / "2c8831c/visits.pdf").read_bytes(), "table of visits"),
    "visits": (lambda: visits_pdf(history_of([("a", case) for case in visit()])), "table of visits"),
    "saved again": (lambda: rewritten(record()), "case file is lost"),
    "another's attachment": (lambda: rewritten(record(), attachments=attachments_of(record("B-2"))), "is lost"),
    "changed attachment": (with_a_changed_attachment, "case file is damaged"),
    "turned into a picture": (as_a_picture_with_its_attachment, "turned into pictures"),
    "cut short": (lambda: record()[: len(record()) * 9 // 10], "damaged"),
}


@pytest.mark.parametrize("kind", NO_SCANS)
def test_a_pdf_of_ours_that_cannot_be_reopened_gets_one_message_that_says_why(kind):
    make, words = NO_SCANS[kind]
    [result] = cdt_core.score_all(make())
    assert words in result.error


@pytest.mark.parametrize(("keeps_it", "words"), [(True, "merged with other pages"), (False, "case file is lost")])
def test_in_a_merged_pdf_every_page_is_accounted_for(keeps_it, words):
    attachments = attachments_of(record()) if keeps_it else {}
    *ours, scanned = cdt_core.score_all(rewritten(record(), scan(), attachments=attachments))
    assert [(one.origin.page, words in one.error) for one in ours] == [(1, True), (2, True)]
    assert (scanned.origin.page, scanned.score, scanned.sign_off) == (3, 4, None)


def test_two_patients_records_in_one_pdf_are_not_taken_for_the_first():
    attachments = attachments_of(record()) | attachments_of(record("B-2"))
    results = list(cdt_core.score_all(rewritten(record(), record("B-2"), attachments=attachments)))
    first, second = attachments
    assert [(first in one.error, second in one.error) for one in results] == [(True, False)] * 2 + [(False, True)] * 2


def test_our_form_is_scored_once_it_is_drawn_on():
    ink, output = io.BytesIO(), io.BytesIO()
    page = Canvas(ink)
    for mark in clock("minute_on_ten", face="absent").marks:
        points = [(297.6 + 141.7 * x, 374.2 - 141.7 * y) for x, y in mark.points]
        page.lines([(*start, *end) for start, end in pairwise(points)])
    page.save()
    form = pypdf.PdfWriter(clone_from=io.BytesIO(blank_form()))
    form.pages[0].merge_page(pypdf.PdfReader(ink).pages[0])
    form.write(output)
    assert cdt_core.score(output.getvalue()).score == 3
