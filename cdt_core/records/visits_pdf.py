"""A patient's visits as one PDF."""

import io
from collections.abc import Iterator
from dataclasses import replace

from reportlab.lib.colors import HexColor, white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Image, Table

from cdt_core.case.visits import History
from cdt_core.figures.marked_clock import fault_layers
from cdt_core.figures.score_history import SIZE_INCHES, score_history_png
from cdt_core.records.pdf_clock import ClockPicture
from cdt_core.records.pdf_parts import BODY, EVERYWHERE, PLAIN_TABLE, RULED_TABLE, SMALL, WIDTH, build, large, line
from cdt_core.records.visits_table import KEY, Cell, column_heading, visit_rows, visit_warnings
from cdt_core.wording.verdict import INTENDED_USE

_COLUMNS_A_PAGE, _HEADINGS_WIDTH = 4, 36 * mm
_COLUMN_WIDTH = (WIDTH - _HEADINGS_WIDTH) / _COLUMNS_A_PAGE
_SIGN_WIDTH = 20 * mm


def visits_pdf(history: History) -> bytes:
    return build("Clock Drawing Test: visits", _pages(history))


def _pages(history: History) -> Iterator[list[Flowable]]:
    """Every page repeats the warnings, the plot and the key, so that none can be read without them."""
    rows, plot = visit_rows(history), score_history_png(history)
    for first in range(0, len(history.columns), _COLUMNS_A_PAGE):
        shown = slice(first, first + _COLUMNS_A_PAGE)
        page = [large("Clock Drawing Test: visits", 15)]
        page += [line("Warning:", warning, WIDTH, BODY) for warning in visit_warnings(history)]
        if plot:
            page.append(Image(io.BytesIO(plot), WIDTH, WIDTH * SIZE_INCHES[1] / SIZE_INCHES[0]))
        some_rows = {heading: cells[shown] for heading, cells in rows.items()}
        yield [
            *page,
            _table(replace(history, columns=history.columns[shown]), some_rows),
            large("Key", 8.5),
            _key(),
            line("", INTENDED_USE, WIDTH),
        ]


def _table(history: History, rows: dict[str, list[Cell]]) -> Table:
    cases = [column.case for column in history.columns]
    table = [
        ["", *(large(column_heading(column), 8.5) for column in history.columns)],
        ["", *(ClockPicture(case, _COLUMN_WIDTH - 2 * mm, fault_layers(case)) for case in cases)],
    ]
    for heading, cells in rows.items():
        table.append([line(heading, "", _HEADINGS_WIDTH), *map(_cell, cells)])
    return Table(table, [_HEADINGS_WIDTH] + [_COLUMN_WIDTH] * len(cases), style=RULED_TABLE, hAlign="LEFT")


def _key() -> Table:
    rows = [[_cell(sign), line("", meaning, WIDTH - _SIGN_WIDTH)] for sign, meaning in KEY]
    tight = [*PLAIN_TABLE, ("TOPPADDING", *EVERYWHERE, 0), ("BOTTOMPADDING", *EVERYWHERE, 1)]
    return Table(rows, [_SIGN_WIDTH, WIDTH - _SIGN_WIDTH], style=tight, hAlign="LEFT")


def _cell(cell: Cell) -> Flowable:
    if not cell.colour:
        return line("", cell.text, _COLUMN_WIDTH)
    return line("", cell.text, _COLUMN_WIDTH, SMALL.clone("marked", textColor=white, backColor=HexColor(cell.colour)))
