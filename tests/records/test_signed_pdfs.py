"""A cohort's signed PDFs as one zip."""

import io
import zipfile
from dataclasses import replace

from cdt_core.batch.cohort import Cohort
from cdt_core.batch.jobs import Job, refused
from cdt_core.case import case_file
from cdt_core.case.case import Settings
from cdt_core.clock.visit import Visit
from cdt_core.records.options import RecordOptions
from cdt_core.records.signed_pdfs import SignedPdfs
from tests.review.making import DAY, WRONG_HAND, case_with
from tests.review.tab import StandInReader


def job_of(case):
    return Job("a.cdt.json", lambda: case_file.dump(case))


def test_each_signed_row_has_its_own_pdf_under_a_safe_name_and_the_rest_are_counted():
    good = case_with().with_visit(Visit("../A/17", DAY)).signed(1)
    wrong = case_with(WRONG_HAND).with_visit(Visit("..\\a:17", DAY)).signed(3)
    jobs = [*map(job_of, [good, replace(good, sign_off=None), wrong, good]), refused("b", "Empty."), job_of(good)]
    cohort = Cohort(jobs, Settings())
    for _ in jobs[:-1]:
        cohort.score_next(StandInReader("neural"))
    pdfs = SignedPdfs(cohort, RecordOptions())
    while not pdfs.is_whole:
        pdfs.add_next()
    archive = zipfile.ZipFile(io.BytesIO(pdfs.finish()))
    assert {name: case_file.held_in(archive.read(name)) for name in archive.namelist()} == {
        "row-1_clock_A-17_2025-03-04.pdf": case_file.dump(good),
        "row-3_clock_a-17_2025-03-04.pdf": case_file.dump(wrong),
        "row-4_clock_A-17_2025-03-04.pdf": case_file.dump(good),
    }
    assert pdfs.contents_in_words == "3 signed PDFs, 2 rows left out as unsigned, 1 file not scored yet"
