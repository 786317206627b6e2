"""CSVs and workbooks as they come: every row, with its cells as a person sees them, or a refusal that says why."""

import datetime
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from cdt_core import InputError
from cdt_core.case import case_file
from cdt_core.clock.time import ClockTime
from cdt_core.io.load import open_document
from cdt_core.io.manifest import Entry, columns_of, read_manifest
from tests.clocks import zipped

ROWS = [["file", "time", "id"], ["a.png", "8:20", "A"], ["b.png", "11:10", "B"]]
ENTRIES = [Entry("a.png", ClockTime(8, 20), "A"), Entry("b.png", ClockTime(11, 10), "B")]


def workbook(rows=ROWS):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book, replacements=None):
    """With some of its XML replaced, as another program would have written it."""
    file = io.BytesIO()
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in (replacements or {}).items():
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('file,time,id\na.png,8:20,"A\nb.png,8:20,B\n', 2),
        ('file,time,id\na.png,8:20,A\nb.png,"8:20,B', 3),
        ('file,id\na.png,"A\nb.png\nc.png', 2),
        ('file;id;ward\r\na.png;A;North\r\nb.png;B;"\r\nc.png;C;"\r\nd.png;D;South', 3),
        ('file,time,id\na.png,8:20,A\nb.png,",B\nc.png,",C\n', 3),
        ('file, id, ward\na.png, A, "\nb.png, B, "\n', 2),
        ('file,ward,site,id\na.png,N,X,A\nb.png,",",B\n', 3),
        ('file\n"a.png\nb.png"\n', 2),
        ('file,"id\na.png,A"\nb.png,B', 1),
    ],
)
@pytest.mark.parametrize("read", [read_manifest, columns_of])
def test_a_quote_that_would_hide_rows_or_cells_is_named_with_its_line(read, text, line):
    with pytest.raises(InputError, match=f"Line {line} has a quote"):
        read(text.encode())


def test_a_stroke_file_loses_no_points_to_a_quote():
    with pytest.raises(InputError, match="Line 2 has a quote"):
        open_document(b'x,y,pen,note\n1,2,1,"\n3,4,1,"\n5,6,1,\n')


def test_notes_may_have_quotes_commas_and_several_lines():
    notes = ['"tremor,\nslow, tired, sad"', '"said ""done"", left"', '5" wide', '"1,5"']
    entries = read_manifest(("file,note\n" + "\n".join(f"a.png,{note}" for note in notes)).encode()).entries
    read = [entry.own_columns[0][1] for entry in entries]
    assert read == ["tremor,\nslow, tired, sad", 'said "done", left', '5" wide', "1,5"]


@pytest.mark.parametrize("mark", ['"', "〃", "''", "Ditto"])
@pytest.mark.parametrize("cell", ["A3", "B3", "C3"])
def test_a_ditto_mark_is_no_file_time_or_id(cell, mark):
    book = workbook()
    book.active[cell] = mark
    good, ditto = read_manifest(saved(book)).entries
    assert good == ENTRIES[0] and "ditto mark" in ditto.problem


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Windows-1252"), ("mac-roman", "MacRoman"), ("utf-16", "UTF-16")]
)
def test_another_encoding_is_read_and_named(encoding, name):
    manifest = read_manifest("file,id\ra.png,Zürich-01\rb.png,Genève-02\r".encode(encoding))
    assert [entry.id for entry in manifest.entries] == ["Zürich-01", "Genève-02"]
    assert f"not UTF-8, and was read as {name}" in manifest.describe()


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Łódź"), ("cp1251", "Иванов"), ("cp932", "山田")])
def test_a_code_page_that_is_not_known_is_never_read_in_silence(encoding, name):
    assert "not UTF-8, and was read as" in read_manifest(f"file,id\na.png,{name}".encode(encoding)).describe()


@pytest.mark.parametrize("name", ["№5", "é", "+AGEAYg-", "~{ab~}"])
def test_utf8_is_utf8_however_odd_its_characters(name):
    manifest = read_manifest(f"file,id\na.png,{name}".encode())
    assert manifest.entries[0].id == name and not manifest.cautions


def test_a_case_files_letters_are_never_guessed():
    fields = json.loads((Path(__file__).parents[1] / "fixtures" / "version-1.cdt.json").read_bytes())
    fields["visit"]["patient_reference"] = "Łódź"
    text = json.dumps(fields, ensure_ascii=False)
    assert case_file.load(text.encode("utf-16"))[0].visit.patient_reference == "Łódź"
    with pytest.raises(InputError, match="no longer UTF-8"):
        case_file.load(text.encode("cp1250", "replace"))


def test_a_merged_cell_speaks_for_each_of_its_rows():
    book = workbook([["A title"], *ROWS[:2], ["b.png"], ["c.png", None, "C"]])
    for cells in ("A1:C1", "B3:B5", "C3:C4"):
        book.active.merge_cells(cells)
    found = [(str(entry.time), entry.id) for entry in read_manifest(saved(book)).entries]
    assert found == [("8:20", "A"), ("8:20", "A"), ("8:20", "C")]


@pytest.mark.parametrize("cell", ["B3", "C3"])
@pytest.mark.parametrize(
    ("value", "replacements"),
    [("=B2", {}), ("=B2", {b"<v />": b"<v>0</v>"}), ("#REF!", {})],
    ids=["none", "0", "error"],
)
def test_a_formula_with_no_value_spoils_its_row(cell, value, replacements):
    book = workbook()
    book.active[cell] = value
    good, bad = read_manifest(saved(book, replacements)).entries
    assert good == ENTRIES[0] and f"formula with no value ({value})" in bad.problem


def test_a_formula_that_was_calculated_gives_its_value():
    book = workbook([*ROWS[:2], ["b.png", "=B2", "B"]])
    calculated = {b'<c r="B3"><f>B2</f><v />': b'<c r="B3" t="str"><f>B2</f><v>8:20</v>'}
    assert read_manifest(saved(book, calculated)).entries[1].time == ClockTime(8, 20)


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        (42, "00000", "00042"),
        (123456, "000", "123456"),
        (42, '"P-"0000', "P-0042"),
        (1234, r"[$-409]000\-00;@", "012-34"),
        (1.1, "0.00", "1.10"),
        (1.125, "0.00", "1.125"),
        (9434765919, "General", "9434765919"),
    ],
)
def test_an_id_is_read_as_its_cell_shows_it(number, number_format, shown):
    book = workbook()
    book.active["C2"], book.active["C2"].number_format = number, number_format
    assert read_manifest(saved(book)).entries[0].id == shown


@pytest.mark.parametrize(
    ("value", "number_format"),
    [(0.347222, "h:mm"), (datetime.timedelta(hours=8, minutes=20), "[h]:mm"), (8.2, "0.00"), (820, r"0\:00")],
)
def test_a_time_is_read_as_its_cell_shows_it(value, number_format):
    book = workbook()
    book.active["B2"], book.active["B2"].number_format = value, number_format
    assert read_manifest(saved(book)).entries == ENTRIES


WRITTEN_BY_OTHERS = {
    "Strict Open XML": {
        b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
        b"schemas.openxmlformats.org/officeDocument/2006/rel": b"purl.oclc.org/ooxml/officeDocument/rel",
    },
    "an empty fill": {b"<fill><patternFill /></fill>": b"<fill/>"},
    "cells without places": {b' r="A2"': b"", b' r="B2"': b"", b' r="C2"': b""},
}


@pytest.mark.parametrize("how", WRITTEN_BY_OTHERS)
def test_a_workbook_from_another_program_is_read_like_any_other(how):
    assert read_manifest(saved(workbook(), WRITTEN_BY_OTHERS[how])).entries == ENTRIES


def test_a_style_in_the_far_corner_does_no_harm_and_a_value_there_is_named():
    book = workbook()
    book.active["XFD1048576"].font = Font(bold=True)
    assert read_manifest(saved(book)).entries == ENTRIES
    book.active["XFD1048576"] = "x"
    with pytest.raises(InputError, match="as far as row 1048576"):
        read_manifest(saved(book))


def test_a_hidden_row_and_a_hidden_column_are_used_and_named():
    book = workbook()
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["B"].hidden = True
    manifest = read_manifest(saved(book))
    assert [(entry.file, len(entry.notes)) for entry in manifest.entries] == [("a.png", 0), ("b.png", 1)]
    assert "line 3" in manifest.describe() and '"time" is hidden' in manifest.describe()


def test_a_visible_sheet_comes_before_a_hidden_one():
    book = workbook()
    draft = book.create_sheet("Draft", 0)
    draft.append(["file"])
    draft.append(["old.png"])
    draft.sheet_state, book.active = "hidden", 1
    manifest = read_manifest(saved(book))
    assert manifest.entries == ENTRIES and '"Draft" was not used' in manifest.describe()
    assert list(columns_of(saved(book))) == ROWS[0]
