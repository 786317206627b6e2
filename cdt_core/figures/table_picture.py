"""A table as a picture, for a slide."""

import textwrap
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from cdt_core.figures.chart_file import chart_file

_WIDTH_INCHES = 15
_ROW_INCHES = 0.5
_FONT_PT = 11
_LETTERS_ACROSS = 145


def table_picture(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bytes:
    """A PNG."""
    figure = Figure((_WIDTH_INCHES, _ROW_INCHES * (len(rows) + 1)), layout="constrained")
    axes = figure.add_subplot()
    axes.set_axis_off()
    cells = [[textwrap.fill(cell, _LETTERS_ACROSS // len(header)) for cell in row] for row in (header, *rows)]
    table = axes.table(cells, cellLoc="left", edges="horizontal", bbox=Bbox.unit())
    table.auto_set_font_size(False)
    for (row, column), cell in table.get_celld().items():
        cell.set_text_props(size=_FONT_PT, weight="normal" if row and column else "bold", parse_math=False)
        cell.PAD = 0.02
    return chart_file(figure)
