"""What a workbook's XML says and calamine does not pass on: number formats, hidden rows, and cells with no value.

Tags are matched in any namespace, since Strict Open XML has its own.
"""

import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_BUILT_IN_FORMATS = {"2": "0.00"}
_TRUE = ("1", "true")
_MAX_COLUMNS = 16_384

# A cell's row and column, both from 0.
Place = tuple[int, int]


@dataclass
class SheetMarkup:
    """`height` and `width` reach the furthest cell that holds anything. A style alone does not count."""

    height: int = 0
    width: int = 0
    number_formats: dict[Place, str] = field(default_factory=dict)
    without_a_value: dict[Place, str] = field(default_factory=dict)
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def read_markup(archive: zipfile.ZipFile) -> dict[str, SheetMarkup]:
    """By the sheet's name."""
    [book_path] = _parts(archive, "", "officeDocument").values()
    book = ElementTree.fromstring(archive.read(book_path))
    sheet_paths = _parts(archive, book_path, "worksheet")
    formats = _number_formats(archive, book_path)
    awaits_calculation = any(one.get("fullCalcOnLoad") in _TRUE for one in book.iterfind("{*}calcPr"))
    markups = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        for attribute, value in sheet.items():
            if attribute.endswith("}id") and value in sheet_paths:
                content = ElementTree.fromstring(archive.read(sheet_paths[value]))
                markups[sheet.attrib["name"]] = _sheet_markup(content, formats, awaits_calculation)
    return markups


def _parts(archive: zipfile.ZipFile, owner: str, kind: str) -> dict[str, str]:
    """The paths of the parts of one kind to which the part `owner` refers, by their ids."""
    folder, name = posixpath.split(owner)
    paths = {}
    for link in ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        if link.attrib["Type"].endswith(f"/{kind}"):
            paths[link.attrib["Id"]] = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
    return paths


def _number_formats(archive: zipfile.ZipFile, book_path: str) -> dict[str, str]:
    """By the number of the cell style, for the styles that have one."""
    formats = {}
    for path in _parts(archive, book_path, "styles").values():
        styles = ElementTree.fromstring(archive.read(path))
        codes = dict(_BUILT_IN_FORMATS)
        for one in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[one.attrib["numFmtId"]] = one.get("formatCode", "")
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            if code := codes.get(style.get("numFmtId", "")):
                formats[str(number)] = code
    return formats


def _sheet_markup(sheet: Element, formats: dict[str, str], awaits_calculation: bool) -> SheetMarkup:
    markup = SheetMarkup()
    for columns in sheet.iterfind("{*}cols/{*}col"):
        if columns.get("hidden") in _TRUE:
            last = min(int(columns.attrib["max"]), _MAX_COLUMNS)
            markup.hidden_columns.update(range(int(columns.attrib["min"]) - 1, last))
    line = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        line = int(row.get("r", line + 1))
        if row.get("hidden") in _TRUE:
            markup.hidden_lines.add(line)
        place = line - 1, -1
        for cell in row.iterfind("{*}c"):
            # A cell that does not give its place follows the one before.
            place = _place_of(cell.attrib["r"]) if "r" in cell.attrib else (place[0], place[1] + 1)
            if len(cell) == 0:
                continue
            markup.height = max(markup.height, place[0] + 1)
            markup.width = max(markup.width, place[1] + 1)
            if code := formats.get(cell.get("s", "0")):
                markup.number_formats[place] = code
            if text := _in_place_of_a_value(cell, awaits_calculation):
                markup.without_a_value[place] = text
    return markup


def _place_of(reference: str) -> Place:
    """
    >>> _place_of("AB3")
    (2, 27)
    """
    letters, line, _ = re.split(r"(\d+)", reference.upper())
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(line) - 1, column - 1


def _in_place_of_a_value(cell: Element, awaits_calculation: bool) -> str:
    """An error's name, or a formula that was never calculated. Either would pass for an empty cell."""
    stored = cell.findtext("{*}v", "")
    formula = cell.findtext("{*}f")
    if cell.get("t") == "e":
        return stored
    if formula is None:
        return ""
    # A program that cannot calculate stores nothing or 0, and asks the spreadsheet to calculate on opening.
    is_placeholder = awaits_calculation and stored in ("", "0")
    is_missing = not stored and cell.get("t") != "str"
    return f"={formula}" if is_placeholder or is_missing else ""
