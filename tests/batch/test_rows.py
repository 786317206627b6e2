"""What is known belongs to one clock: to a page of a PDF, or to one of two clocks on a page."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import cdt_core
from cdt_core.batch import cohort_file
from cdt_core.batch.cohort_upload import open_upload
from cdt_core.batch.places import NOT_LISTED, SHARED
from cdt_core.case import case_file
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.evaluation.agreement import measure_agreement
from cdt_core.io.manifest import read_manifest
from cdt_core.load_models import load_reader
from cdt_core.review.cohort_view import CohortView
from cdt_core.ui.cohort import filters, labels
from tests.batch.test_cohorts import load_sheet, scored, upload
from tests.clocks import clock, encoded, png, zipped


@cache
def two_pages():
    """The machine gives 1 and 3."""
    first, second = (Image.open(io.BytesIO(png(fault))) for fault in ("none", "one_hand"))
    return encoded(first, "PDF", save_all=True, append_images=[second])


def two_clocks():
    """The machine gives 1 and 3."""
    return encoded(np.hstack([clock(fault).image(512).image for fault in ("none", "one_hand")]))


def column(cohort, name):
    return [line.get(name) for lines in cohort.lines_by_file() for line in lines]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("two.pdf").write_bytes(two_pages())
    return tmp_path


def lines_for(cdt, manifest, *options):
    Path("list.csv").write_text(manifest)
    return [json.loads(line) for line in cdt("score", "--manifest", "list.csv", "--json", *options)[1].splitlines()]


def test_each_page_and_each_clock_has_its_own_id_score_and_numerals(cdt, folder):
    Path("pair.png").write_bytes(two_clocks())
    rows = ["two.pdf,2,,B,3,1 2", "pair.png,1,2,D,4,", "two.pdf,1,,A,1,1 2 3", "pair.png,1,1,C,2,"]
    lines = lines_for(cdt, "\n".join(["file,page,clock,id,score,numerals", *rows]))
    found = [(line["id"], line["known_score"], line["score"]) for line in lines]
    assert found == [("A", 1, 1), ("B", 3, 3), ("C", 2, 1), ("D", 4, 3)]
    report = cdt_core.evaluate("list.csv").to_dict()
    assert report["mae_by_score"] == {1: 0, 2: 1, 3: 0, 4: 1}
    assert {score: one["after_correction"]["total"] for score, one in report["digits_by_score"].items()} == {1: 3, 3: 2}


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_page_is_scored_against_its_own_time(cdt, folder, jobs):
    Path("a.png").write_bytes(png())
    lines = lines_for(cdt, "file,page,time\ntwo.pdf,1,8:20\ntwo.pdf,2,11:10\na.png,,11:10", "--jobs", jobs)
    assert [(line["time"], line["score"]) for line in lines] == [("8:20", 3), ("11:10", 3), ("11:10", 1)]


def test_a_case_files_result_stands_whatever_time_its_clock_is_listed_with(cdt, folder):
    Path("a.cdt.json").write_bytes(case_file.dump(cdt_core.score(png()).signed(2, "Uneven")))
    [line] = lines_for(cdt, "file,clock,time\na.cdt.json,1,8:20")
    assert (line["time"], line["score"]) == ("11:10", 2) and "(not 8:20)" in line["notes"][-1]


def test_no_page_and_no_row_of_the_manifest_disappears(cdt, folder):
    rows = ["two.pdf,1,A,noon", "two.pdf,5,E,11:10", "gone.pdf,1,F,11:10", "gone.pdf,2,G,11:10", "two.pdf,x,H,11:10"]
    lines = lines_for(cdt, "\n".join(["file,page,id,time", *rows]))
    assert [line["id"] for line in lines] == ["A", None, "E", "F", "G", "H"]
    causes = ['"noon"', "its own is not known", "names page 5", "no such file", "no such file", 'page "x"']
    for line, cause in zip(lines, causes, strict=True):
        assert cause.lower() in line["error"].lower()


def test_a_page_that_is_not_listed_is_scored_and_takes_nothing_of_anothers(cdt, folder):
    _, second = lines_for(cdt, "file,page,id,score\ntwo.pdf,1,A,1")
    assert (second["score"], second["id"], second["known_score"], second["notes"][-1]) == (3, None, None, NOT_LISTED)


def test_a_clock_column_of_words_is_the_users_own():
    [entry] = read_manifest(b"file,clock\na.png,copy").entries
    assert (entry.clock, entry.problem, entry.own_columns) == (None, None, (("clock", "copy"),))


def test_a_table_is_scored_again_when_two_pages_change_places(cdt, folder):
    for first, second in ("12", "21"):
        lines_for(cdt, f"file,page,id\ntwo.pdf,{first},A\ntwo.pdf,{second},B", "--csv", "out.csv")
    assert [row[:11] for row in Path("out.csv").read_text().splitlines()[1:]] == ["two.pdf,B,1", "two.pdf,A,2"]


def test_one_score_for_two_pages_counts_for_neither_until_each_has_its_own():
    cohort = scored([upload("two.pdf", two_pages()), upload("a.png", png())], b"file,score\ntwo.pdf,3\na.png,1")
    assert (column(cohort, "known_score_shared"), cohort.line(0)["notes"][-1]) == ([True, True, False], SHARED)
    assert measure_agreement(cohort.outcomes()).clocks == 1
    cohort.set_known_score(1, 3)
    assert measure_agreement(cohort.outcomes()).clocks == 2
    cohort.set_known_score(0, 2)
    assert column(cohort, "known_score") == [2, 3, 1]
    assert [labels.file_name(cohort, index) for index in range(3)] == ["two.pdf, page 1", "two.pdf, page 2", "a.png"]


def test_a_sheet_gives_each_page_its_score_and_says_when_it_cannot():
    cohort = scored([upload("two.pdf", two_pages())])
    [left_out] = load_sheet(cohort, read_manifest(b"file,score\ntwo.pdf,2")).left_out
    assert "for several clocks" in left_out and column(cohort, "known_score") == [None, None]
    [left_out] = load_sheet(cohort, read_manifest(b"file,page,score\ntwo.pdf,2,4\ntwo.pdf,1,2\ntwo.pdf,3,1")).left_out
    assert "page 3" in left_out and column(cohort, "known_score") == [2, 4]


def test_rows_keep_their_own_in_a_saved_cohort_and_in_a_run_that_was_stopped():
    manifest = b"file,page,id,score,time\na.pdf,1,A,1,11:10\na.pdf,2,B,2,8:20\nb.pdf,2,D,4,8:20\nb.pdf,1,C,3,11:10"
    cohort = scored([upload("a.pdf", two_pages()), upload("b.pdf", two_pages())], manifest, leave=1)
    cohort.set_known_score(1, 6)
    opened = cohort_file.load(cohort_file.dump(cohort))
    assert opened.lines_by_file() == cohort.lines_by_file() and column(opened, "id") == ["A", "B", "D", "C"]
    opened.score_next(load_reader())
    assert (column(opened, "id"), column(opened, "known_score")) == (list("ABCD"), [1, 6, 3, 4])
    assert [str(opened.job_of(index).entry.time) for index in range(4)] == ["11:10", "8:20"] * 2


def test_format_1_gives_each_row_its_files_entry_and_a_shared_score_still_does_not_count():
    cohort = scored([upload("two.pdf", two_pages()), upload("a.png", png())], b"file,id,score\ntwo.pdf,A,3\na.png,B,1")
    with zipfile.ZipFile(io.BytesIO(cohort_file.dump(cohort))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(parts["cdt-cohort.json"]) | {"format_version": 1}
    for row in index["rows"]:
        del row["entry"], row["opinions"], row["reviewed_opinions"]
    for file in index["files"]:
        del file["parts"]
        for added in ("problem", "page", "clock", "shared", "folder_score", "line"):
            del file["entry"][added]
    opened = cohort_file.load(zipped(parts | {"cdt-cohort.json": json.dumps(index)}))
    assert (column(opened, "id"), column(opened, "known_score")) == (["A", "A", "B"], [3, 3, 1])
    assert column(opened, "known_score_shared") == [True, True, False]


def test_a_folders_score_stands_beside_a_manifest_and_a_conflict_is_told(cdt, folder):
    files = {"1/a.png": png(), "3/b.png": png("one_hand")}
    manifest = "file,id,score\n1/a.png,A,\n3/b.png,B,4"
    conflict = "Its folder is named 3, but it was given the known score 4"
    cohort = scored([upload("all.zip", zipped(files))], manifest.encode())
    assert column(cohort, "known_score") == [1, 4] and conflict in cohort.line(1)["notes"][-1]
    for name, data in files.items():
        Path(name).parent.mkdir()
        Path(name).write_bytes(data)
    assert [line["known_score"] for line in lines_for(cdt, manifest)] == [1, 4]
    assert conflict in cdt("score", "--manifest", "list.csv", "--csv", "out.csv")[2]
    report = cdt("evaluate", "list.csv")[1]
    assert conflict in report and "their folder's name: 1." in report
    Path("3/list.csv").write_text("file\nb.png")
    assert "no known scores" in cdt("evaluate", "3/list.csv")[2]


def test_two_zips_or_files_of_one_name_are_both_kept_and_a_row_goes_to_neither_by_chance():
    zips = [upload("scans.zip", zipped({"001.png": data})) for data in (b"one", b"two")]
    files = [upload("a.png", b"three"), upload("a.png", b"four"), upload("a (1).png", b"five")]
    assert {job.name: job.read() for job in open_upload(zips + files).jobs(None)} == {
        "scans (1).zip/001.png": b"one",
        "scans (2).zip/001.png": b"two",
        "a (2).png": b"three",
        "a (3).png": b"four",
        "a (1).png": b"five",
    }
    cohort = scored(zips + files[:2], b"file,id\na.png,A\nscans.zip/001.png,B\nscans (2).zip/001.png,C")
    assert "a (1).png or a (2).png" in cohort.line(0)["error"] and "Several uploads" in cohort.line(1)["error"]
    assert (cohort.job_of(2).read(), len(cohort.rows)) == (b"two", 6)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_files_of_one_name_in_a_zip_both_count(folder):
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("1/a.png", png())
        archive.writestr("1/a.png", png("one_hand"))
    assert cdt_core.evaluate("all.zip").to_dict()["confusion"][0] == [1, 0, 1, 0, 0, 0]


def test_a_row_stays_in_the_table_when_its_known_score_is_put_right():
    view = CohortView(scored([upload("two.pdf", two_pages())], b"file,page,score\ntwo.pdf,1,2\ntwo.pdf,2,2"))
    view.cohort.scale = SHULMAN_1993
    filters.choose(view, "Score disagrees")
    assert filters.shown(view).rows == [0, 1]
    view.cohort.set_known_score(0, 1)
    assert filters.shown(view).rows == [0, 1]
    filters.choose(view, "Score disagrees")
    assert filters.shown(view).rows == [1]
