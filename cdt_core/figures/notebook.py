"""HTML for a notebook. Everything is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

from cdt_core.case.case import Case
from cdt_core.figures.canvas import data_url, to_png
from cdt_core.figures.marked_clock import marked_pixels
from cdt_core.wording.faults import fault_text, lettered

_CLOCK_PX = 420


def picture(png: bytes, alt: str) -> str:
    return f'<img src="{data_url(png, "image/png")}" alt="{escape(alt)}" style="max-width:100%">'


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def case_html(case: Case) -> str:
    marked = to_png(marked_pixels(case, _CLOCK_PX))
    verdict, *remarks = case.summary().splitlines()
    faults = [f"{letter}: {fault_text(fault)}" for letter, fault in lettered(case.faults)]
    if faults and case.main_reason in " ".join(map(fault_text, case.faults)):
        remarks.remove(case.main_reason)
    return paragraphs([verdict]) + picture(marked, "The clock, with its faults marked") + paragraphs(faults + remarks)
