"""No clock is judged against a time that nobody gave for it, and no setting that was given is ignored in silence."""

import json
import warnings
from pathlib import Path

import pytest

import cdt_core
from cdt_core.clock.time import ClockTime
from cdt_core.io.manifest import columns_of, read_manifest
from cdt_core.io.manifest_columns import proposed
from tests.batch.test_cohorts import load_sheet, scored, upload
from tests.clocks import png


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.png", "b.png", "c.png"):
        Path(name).write_bytes(png())


def manifest(heading, times):
    rows = [f"{name}.png,1,{time}" for name, time in zip("abc", times, strict=False)]
    Path("list.csv").write_text("\n".join([f"file,score,{heading}", *rows]))
    return Path("list.csv").read_bytes()


def results(cdt, *options):
    return [json.loads(line) for line in cdt("score", "--manifest", "list.csv", "--json", *options)[1].splitlines()]


def test_a_blank_among_given_times_is_an_error_everywhere(cdt):
    data = manifest("time", ["8:20", ""])
    cohort = scored([upload("a.png", png()), upload("b.png", png())], data)
    for given, blank in (results(cdt), cdt_core.evaluate("list.csv").lines, [cohort.line(0), cohort.line(1)]):
        assert (given["time"], blank["score"]) == ("8:20", None)
        assert blank["error"].startswith("Line 3 of the manifest: no time is given")


def test_a_time_that_the_user_gives_fills_the_blanks(cdt):
    manifest("time", ["8:20", ""])
    for lines in (results(cdt, "--time", "2:45"), cdt_core.evaluate("list.csv", time="2:45").lines):
        assert [line["time"] for line in lines] == ["8:20", "2:45"]


def test_a_column_of_blanks_is_no_column_and_a_sheet_of_known_scores_needs_no_times():
    assert "all clocks are scored against 11:10" in read_manifest(manifest("time", ["", ""])).describe()
    assert "scored against 8:20" in read_manifest(b"file\na.png").describe(time_set=ClockTime(8, 20))
    cohort = scored([upload("a.png", b"a"), upload("b.png", b"b")])
    assert load_sheet(cohort, read_manifest(manifest("time", ["11:10", ""]))).left_out == []
    assert [cohort.line(index)["known_score"] for index in (0, 1)] == [1, 1]


@pytest.mark.parametrize(
    ("heading", "times"),
    [
        ("time", ["09:17", "14:05"]),
        ("time", ["9.17", "11.10"]),
        ("time", ["2:47 PM", "11:10 AM"]),
        ("time", ["9:30 AM", "2:15 PM"]),
        ("time", ["14h30"]),
        ("time", ["11:10:42"]),
        ("time", ["00:00:00"]),
        ("time", ["09:00", "09:30", "10:15"]),
        ("time (visit)", ["11:10"]),
        ("Uhrzeit", ["8:20", "n/a", "8:20"]),
        ("Uhrzeit", ["8.20", "11.10"]),
    ],
)
def test_the_commands_refuse_wherever_the_page_asks(cdt, heading, times):
    assert proposed(columns_of(manifest(heading, times)))[0]["time"] is None
    for call in (["score", "--manifest", "list.csv", "--csv", "out.csv"], ["evaluate", "list.csv", "--time", "11:10"]):
        status, output, error = cdt(*call)
        assert (status, output) == (2, "") and heading in error and "--time-column" in error
    assert not Path("out.csv").exists()
    with pytest.raises(cdt_core.InputError, match="time_column="):
        cdt_core.evaluate("list.csv")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("time", ["23:10", "8:20 AM", "3:00"]), ("time", ["3:00", "4:40"]), ("height", ["1.55", "1.42"])],
)
def test_usual_times_and_measurements_raise_no_doubt(heading, cells):
    assert proposed(columns_of(manifest(heading, cells)))[1] == []


def test_one_odd_time_among_many_is_noted_on_its_row_unless_it_is_written_as_a_time_of_day():
    usual = "file,time\n" + "a.png,11:10\n" * 9
    *_, plain, odd = read_manifest(f"{usual}b.png,8:52".encode()).entries
    assert (plain.notes, odd.time) == ((), ClockTime(8, 52)) and "not a time of day" in odd.notes[0]
    for time in ("08:52", "14:05"):
        with pytest.raises(cdt_core.InputError, match=f"holds {time}"):
            read_manifest(f"{usual}b.png,{time}".encode())


def test_the_slots_of_a_diary_are_in_doubt_however_often_they_recur():
    with pytest.raises(cdt_core.InputError, match="3 different times"):
        read_manifest(b"file,time\n" + b"a.png,9:30\nb.png,10:00\nc.png,10:45\n" * 5)


def test_a_row_that_was_sorted_over_the_header_is_used_and_a_title_is_not():
    entries = read_manifest(b"Clocks of March,,\nd.png,8:20,A\nfile,time,id\ng.png,11:10,B").entries
    assert [(one.file, str(one.time), one.id) for one in entries] == [("d.png", "8:20", "A"), ("g.png", "11:10", "B")]


def test_a_resume_that_forgets_the_time_is_refused(cdt):
    cdt("score", "a.png", "--csv", "out.csv", "--time", "8:20")
    before = Path("out.csv").read_bytes()
    status, _, error = cdt("score", "a.png", "--csv", "out.csv")
    assert (status, Path("out.csv").read_bytes()) == (2, before) and "scored against 8:20" in error
    assert "Its score was 3, for 8:20" in cdt("score", "a.png", "--csv", "out.csv", "--time", "11:10")[2]


def test_naming_the_time_column_or_none_settles_the_doubt(cdt):
    manifest("Time", ["09:17"])
    assert results(cdt, "--time-column", "time")[0]["time"] == "9:17"
    [line] = cdt_core.evaluate("list.csv", time_column="none", time="8:20").lines
    assert (line["time"], line["manifest"]) == ("8:20", {"Time": "09:17"})
    assert 'no column "hour"' in cdt("evaluate", "list.csv", "--time-column", "hour")[2]
    assert cdt("score", "a.png", "--time-column", "time")[0] == 2


@pytest.fixture
def case(cdt):
    cdt("report", "a.png", "--time", "8:20", "--out", "a.cdt.json")
    Path("ours.toml").write_text("minute_tolerance = 0.4")
    Path("list.csv").write_text("file,score\na.cdt.json,3")
    return "a.cdt.json"


@pytest.mark.parametrize(
    ("option", "stored"),
    [
        (["--time", "11:10"], "the time 8:20 (not 11:10)"),
        (["--reader", "classical"], "the reader neural (not classical)"),
        (["--scheme", "suermann"], "the scheme shulman (not suermann)"),
        (["--limits", "ours.toml"], "the limits at their defaults (not those given)"),
    ],
)
def test_every_command_says_when_a_case_file_keeps_another_setting(cdt, case, option, stored):
    assert stored in cdt("score", case, *option)[1]
    assert stored in cdt("score", case, "--csv", "out.csv", *option)[2] and stored in Path("out.csv").read_text()
    assert stored in cdt("report", case, "--out", "a.txt", *option)[2]
    assert stored in cdt("evaluate", "list.csv", *option)[1]


def test_nothing_is_said_of_a_setting_that_is_met_or_was_not_given(cdt, case):
    for options in ([], ["--time", "8:20", "--reader", "neural"]):
        assert json.loads(cdt("score", case, "--json", *options)[1])["notes"] == []
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert cdt_core.score(case).settings.time == ClockTime(8, 20)


def test_the_library_and_a_manifest_get_the_same_word(cdt, case):
    with pytest.warns(UserWarning, match=r"the time 8:20 \(not 11:10\)"):
        assert cdt_core.score(case, time="11:10").settings.time == ClockTime(8, 20)
    Path("list.csv").write_text("file,time,score\na.cdt.json,2:45,3")
    cohort = scored([upload(case, Path(case).read_bytes())], Path("list.csv").read_bytes())
    for notes in (results(cdt)[0]["notes"], cohort.line(0)["notes"], [cdt_core.evaluate("list.csv").summary()]):
        assert "the time 8:20 (not 2:45)" in notes[-1]


def test_a_limits_file_that_is_not_utf8_is_read_and_named(cdt):
    Path("ours.toml").write_text("minute_tolerance = 0.4", encoding="utf-16")
    _, output, error = cdt("score", "a.png", "--limits", "ours.toml", "--json")
    assert json.loads(output)["own_limits"] == {"minute_tolerance": 0.4} and "read as UTF-16" in error


def test_a_headline_scale_leads_the_record_at_its_usual_time_unless_another_is_given(cdt, tmp_path):
    (tmp_path / "clock.png").write_bytes(png())
    for name, options, expected in [
        ("a.txt", (), "5:10 drawn"),
        ("b.txt", ("--time", "11:10"), "ACE-III clock 5 of 5"),
    ]:
        assert cdt("report", tmp_path / "clock.png", "--out", tmp_path / name, "--headline", "ace3", *options)[0] == 0
        assert expected in (tmp_path / name).read_text()
