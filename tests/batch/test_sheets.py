"""Loading a sheet into a cohort, and loading our own table of results again."""

import csv
import io
import json
import shutil
from dataclasses import astuple
from pathlib import Path

import pytest

import cdt_core
from cdt_core import InputError
from cdt_core.batch.columns import RESULTS
from cdt_core.batch.known_scores import apply_plan, plan_sheet
from cdt_core.batch.results_csv import csv_file, to_csv
from cdt_core.clock.visit import Visit
from cdt_core.io import exported
from cdt_core.io.manifest import read_manifest
from tests.batch.test_cohorts import load_sheet, scored, upload
from tests.batch.test_rows import column, two_pages
from tests.clocks import png
from tests.io.test_tables import saved, workbook

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def cohort():
    """The first row's id was given, and the second's typed in review."""
    files = [upload("a.png", b"a"), upload("b.png", png()), upload("c.png", b"c")]
    cohort = scored(files, b"file,id,score,ward\na.png,A,1,North\nb.png\nc.png")
    cohort.revise(1, cohort.rows[1].now.case().with_visit(Visit("typed")).signed(1, by="Ann"))
    return cohort


def test_a_plan_lists_every_change_and_makes_none(cohort):
    before = cohort.lines_by_file()
    plan = plan_sheet(cohort, read_manifest(b"file,id,score,ward,numerals\na.png,,2,South\nc.png,C,3,,1 2"))
    assert [astuple(change)[:4] for change in plan.changes] == [
        (0, "Known score", "1", "2"),
        (0, 'Column "ward"', "North", "South"),
        (2, "Id", "", "C"),
        (2, "Known score", "", "3"),
        (2, "Numerals", "", "1 2"),
    ]
    assert cohort.lines_by_file() == before
    apply_plan(cohort, plan)
    assert (column(cohort, "id"), column(cohort, "known_score")) == (["A", "typed", "C"], [2, None, 3])


def test_an_empty_cell_overwrites_nothing(cohort):
    assert plan_sheet(cohort, read_manifest(b"file,id,score,ward\na.png,,,")).changes == []


def test_a_plan_is_refused_once_the_cohort_has_changed(cohort):
    plan = plan_sheet(cohort, read_manifest(b"file,score\na.png,2"))
    cohort.set_known_score(0, 5)
    with pytest.raises(InputError, match="has changed"):
        apply_plan(cohort, plan)
    assert cohort.line(0)["known_score"] == 5


def test_an_id_whether_given_or_typed_is_replaced_only_when_asked(cohort):
    sheet = read_manifest(b"file,id,score\na.png,X,4\nb.png,Y,5")
    plan = load_sheet(cohort, sheet)
    assert (plan.changes, plan.other_ids) == ([], 2) and 'the cohort has "typed"' in plan.left_out[1]
    plan = load_sheet(cohort, sheet, replace_ids=True)
    assert (column(cohort, "id"), column(cohort, "known_score")) == (["X", "Y", None], [4, 5, None])
    assert 'keeps the reference "typed"' in plan.changes[2].remark
    assert cohort.line(1)["confirmed"] and "filed under typed" in cohort.line(1)["notes"][-1]


def test_a_typed_id_finds_its_row_and_a_sheet_may_give_ids_alone(cohort):
    load_sheet(cohort, read_manifest(b"id,score\nTYPED,2", {"id": "id", "score": "score"}))
    load_sheet(cohort, read_manifest(b"file,id\nc.png,C"))
    assert (column(cohort, "id"), column(cohort, "known_score")) == (["A", "typed", "C"], [1, 2, None])


def test_rows_that_give_one_clock_two_ids_are_both_left_out(cohort):
    plan = plan_sheet(cohort, read_manifest(b"file,id,score\nc.png,C,1\nc.png,D,1"))
    assert plan.changes == [] and ["different ids" in sentence for sentence in plan.left_out] == [True, True]


def test_a_file_that_is_not_scored_yet_is_named():
    cohort = scored([upload("a.png", b"a")], leave=1)
    assert "not scored yet" in plan_sheet(cohort, read_manifest(b"file,score\na.png,1")).left_out[0]


def test_every_column_that_we_write_is_known_when_it_comes_back():
    assert {column.name for column in RESULTS} <= exported.OUTPUT | set(exported.GIVEN)


def test_our_own_table_gives_the_same_table_as_a_manifest_and_changes_nothing_as_a_sheet():
    files = [upload("=a.png", png()), upload("two.pdf", two_pages())]
    first = scored(files, b"file,id,score,notes,ward\n=a.png,@A,2,-tired,North\ntwo.pdf,B,3,,South")
    table = to_csv(first.lines_by_file())
    again = scored(files, table)
    assert [row.entry.numerals for row in again.rows] == [None] * 3
    assert to_csv(again.lines_by_file()) == table
    assert plan_sheet(first, read_manifest(table)).changes == []


@pytest.mark.parametrize("release", ["2c8831c", "be662b4"])
def test_a_released_table_brings_no_output_back(release):
    manifest = read_manifest((FIXTURES / release / "results.csv").read_bytes())
    assert {(entry.numerals, entry.score, entry.own_columns) for entry in manifest.entries} == {(None, None, ())}
    assert manifest.used["file"] == "source" and exported.CAUTION in manifest.describe()


def test_a_released_tables_one_score_for_a_file_stays_shared():
    header = "source,page,clock,score_1_is_best,known_score\n"
    table = header + "a.pdf,1,1,1,3\na.pdf,2,1,1,3\nb.pdf,1,1,1,2\nb.pdf,2,1,1,4\nc.png,1,1,1,1"
    assert [entry.shared for entry in read_manifest(table.encode()).entries] == [True, True, False, False, False]


def test_output_cannot_be_chosen_even_from_a_table_that_was_cut_down_and_renamed():
    table = b"file,numerals,score_1_is_best\na.png,1 2 3,4"
    assert read_manifest(table).used == {"file": "file"}
    with pytest.raises(InputError, match="machine's own output"):
        read_manifest(table, {"file": "file", "score": "score_1_is_best"})
    assert read_manifest(b"file,numerals,notes,machine_score\na.png,1 2,x,3").entries[0].numerals == (1, 2)


def test_a_persons_own_table_is_not_taken_for_ours():
    [entry] = read_manifest(b"File,source,page,clock,numerals,status\na.pdf,ward,2,1,1 2,seen").entries
    assert (entry.file, entry.numerals, len(entry.own_columns)) == ("a.pdf", (1, 2), 2)


def test_a_rater_can_add_scores_to_the_released_table_and_evaluate_it(cdt, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES / "2c8831c", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    header, *rows = csv.reader(io.StringIO(Path("results.csv").read_text("utf-8-sig")))
    Path("rated.csv").write_bytes(csv_file([[*header, "Rating"], *([*row, "2"] for row in rows)]))
    report = json.loads(cdt("evaluate", "rated.csv", "--json")[1])
    assert (report["clocks"], report["digits_by_score"]) == (len(rows), {})
    cdt("score", "--manifest", "rated.csv", "--csv", "again.csv")
    assert Path("again.csv").read_text("utf-8-sig").splitlines()[0].split(",") == [one.name for one in RESULTS]


def test_a_workbooks_sheet_is_chosen_by_an_option(cdt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book = workbook([["file", "score"], ["a.png", 1]])
    second = book.create_sheet("Rater 2")
    second.append(["file", "score"])
    second.append(["a.png", 4])
    Path("list.xlsx").write_bytes(saved(book))
    Path("list.csv").write_text("file,score\na.png,1")
    Path("a.png").write_bytes(png())
    assert "--sheet" in cdt("evaluate", "list.xlsx")[2]
    assert json.loads(cdt("score", "--manifest", "list.xlsx", "--sheet", "rater 2", "--json")[1])["known_score"] == 4
    assert json.loads(cdt("evaluate", "list.xlsx", "--sheet", "Sheet", "--json")[1])["mae_by_score"] == {"1": 0}
    assert cdt_core.evaluate("list.xlsx", sheet="Rater 2").to_dict()["mae_by_score"] == {4: 3}
    for path, cause in (
        ("list.xlsx", 'It has "Sheet" and "Rater 2"'),
        ("list.csv", "no workbook"),
        (".", "no workbook"),
    ):
        status, _, error = cdt("evaluate", path, "--sheet", "Other")
        assert status == 2 and cause in error
