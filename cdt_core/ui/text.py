"""Text on the page. Everything is escaped here, so a file name or a typed note is never taken for markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

import streamlit as st

from cdt_core.figures.colours import OUTCOME_COLOURS

_NOTICE_COLOURS = {"note": "#6b8299", "warning": "#e69f00", "error": OUTCOME_COLOURS["failed"]}


@dataclass(frozen=True)
class Pill:
    text: str
    colour: str


def notice(text: str, kind: str = "note") -> None:
    role = "alert" if kind == "error" else "note"
    st.html(f'<div class="cdt-notice" role="{role}" style="border-color:{_NOTICE_COLOURS[kind]}">{escape(text)}</div>')


def large(text: str) -> None:
    st.html(f'<p class="cdt-instruction">{escape(text)}</p>')


def table(header: Sequence[str], rows: Iterable[Iterable[str | Pill]]) -> None:
    def cell(value: str | Pill) -> str:
        if isinstance(value, Pill):
            return f'<td><span class="cdt-pill" style="background:{value.colour}">{escape(value.text)}</span></td>'
        return f"<td>{escape(value)}</td>"

    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    st.html(f'<div style="overflow-x:auto"><table class="cdt-table"><tr>{head}</tr>{body}</table></div>')
