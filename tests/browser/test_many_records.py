"""Our PDFs in bulk: a cohort's as one zip, and a folder of many patients' on the Visits page."""

import datetime
import io
import zipfile

import cdt_core
from cdt_core.case import case_file
from cdt_core.clock.visit import Visit
from cdt_core.records.reopenable_pdf import reopenable_pdf
from tests.browser.actions import button, choose, download, download_named, go_to, settle, sign, unfold, upload, verdict
from tests.browser.test_cohort import back, score_cohort
from tests.browser.waiting import expect
from tests.clocks import pdf_text, png


def seen(fault, reference, year):
    case = cdt_core.score(png(fault, year)).with_visit(Visit(reference, datetime.date(year, 3, 4)))
    return case.signed(case.score, by="A. Nurse")


def test_a_cohorts_signed_pdfs_come_as_one_zip_and_reopen_as_signed(page):
    score_cohort(page, {"a.png": png(), "b.png": png("omitted")})
    button(page, "Open row 2").click()
    sign(page)
    back(page)
    archive = zipfile.ZipFile(io.BytesIO(download(page, "Signed PDFs")))
    expect(page.get_by_text("1 signed PDF, 1 row left out as unsigned")).to_be_visible()
    assert archive.namelist() == ["row-2_clock_undated.pdf"]
    go_to(page, "Score")
    button(page, "New clock").click()
    upload(page, archive.read("row-2_clock_undated.pdf"), "record.pdf")
    expect(page.get_by_text("record.pdf", exact=True).first).to_be_visible()
    expect(verdict(page)).to_contain_text("Final: confirmed by A. Nurse")
    expect(verdict(page)).to_contain_text("score 4")


def test_visits_takes_a_folder_and_shows_and_files_only_the_chosen_patient(page, tmp_path):
    first = seen("none", "*A*-17", 2023)
    files = {
        "first.pdf": reopenable_pdf([first]),
        "first.cdt.json": case_file.dump(first),
        "later/second.pdf": reopenable_pdf([seen("omitted", "*a*-17", 2024)]),
        "later/other.cdt.json": case_file.dump(seen("one_hand", "B-2", 2025)),
        "scan.png": png(),
    }
    (tmp_path / "later").mkdir()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    page.goto("/visits")
    expect(page.get_by_text("Or add a folder")).to_be_visible()
    settle(page)
    page.locator("input[webkitdirectory]").set_input_files(tmp_path)
    expect(page.get_by_text("1 file was left out")).to_be_visible()
    expect(button(page, "Download as one PDF")).to_have_count(0)
    unfold(page, "1 file was left out")
    expect(page.get_by_text("neither a case file")).to_be_visible()
    expect(page.get_by_text("/scan.png")).to_be_visible()

    choose(page, "Patient", "-17")
    expect(page.get_by_role("row", name="Missing numerals")).to_contain_text("nonew")
    expect(page.get_by_role("columnheader", name="2025-03-04")).to_have_count(0)
    expect(page.get_by_text("From a ringed numeral to where it belongs.")).to_be_visible()
    text = pdf_text(download(page, "Download as one PDF"))
    assert "2023-03-04" in text and "2024-03-04" in text and "B-2" not in text

    choose(page, "Patient", "B-2")
    expect(page.get_by_role("columnheader", name="2025-03-04")).to_be_visible()
    expect(page.get_by_role("columnheader", name="2023-03-04")).to_have_count(0)
    settle(page)
    name, data = download_named(page, "Download as one PDF")
    assert name.startswith("clock_B-2_") and "*-17" not in pdf_text(data)
