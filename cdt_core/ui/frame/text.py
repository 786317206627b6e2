"""Text on the page. Everything is escaped here, so a file name or a typed note is never taken for markup."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain, repeat

import streamlit as st

from cdt_core.figures.colours import OUTCOME_COLOURS

_NOTICE_COLOURS = {"note": "#6b8299", "warning": "#e69f00", "error": OUTCOME_COLOURS["failed"]}


@dataclass(frozen=True)
class Pill:
    text: str
    colour: str
    then: str = ""


@dataclass(frozen=True)
class Small:
    text: str


@dataclass(frozen=True)
class Picture:
    url: str
    alt: str


Content = str | Pill | Small | Picture


def notice(text: str, kind: str = "note") -> None:
    role = "alert" if kind == "error" else "note"
    st.html(f'<div class="cdt-notice" role="{role}" style="border-color:{_NOTICE_COLOURS[kind]}">{escape(text)}</div>')


def status(text: str) -> None:
    """A screen reader says it when it appears."""
    st.html(f'<p class="cdt-news" aria-live="polite">{escape(text)}</p>')


def small(text: str) -> None:
    st.html(f'<p class="cdt-aside">{escape(text)}</p>')


def large(text: str, language: str = "en") -> None:
    st.html(f'<p class="cdt-instruction" lang="{language}" dir="auto">{escape(text)}</p>')


def table(header: Sequence[str], rows: Iterable[Iterable[Content]], marked_columns: Collection[int] = ()) -> None:
    """The `header` may be empty. `marked_columns`, counted from 0, are tinted as a warning."""
    columns = "".join('<col class="cdt-marked">' if one in marked_columns else "<col>" for one in range(len(header)))
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(map(cell, row, chain(header, repeat(''))))}</tr>" for row in rows)
    # It scrolls sideways on a narrow screen, for which a keyboard must be able to reach it.
    st.html(
        f'<div class="cdt-scrolls" tabindex="0"><table class="cdt-table">{columns}<tr>{head}</tr>{body}</table></div>'
    )


def key(entries: Iterable[tuple[str | Pill, str]]) -> None:
    """Each sign that is used on the page, with its meaning."""
    parts = []
    for sign, meaning in entries:
        shown = _pill(sign) if isinstance(sign, Pill) else escape(sign)
        parts.append(f"<dt>{shown}</dt><dd>{escape(meaning)}</dd>")
    st.html(f'<dl class="cdt-key">{"".join(parts)}</dl>')


def _pill(value: Pill) -> str:
    return f'<span class="cdt-pill" style="background:{value.colour}">{escape(value.text)}</span>'


def cell(value: Content, heading: str = "") -> str:
    """phone.css shows the `heading` in the cell, where it turns rows into cards."""
    return f'<td data-heading="{escape(heading)}">{_content(value)}</td>'


def _content(value: Content) -> str:
    if isinstance(value, Pill):
        return f"{_pill(value)} {escape(value.then)}"
    if isinstance(value, Small):
        return f"<small>{escape(value.text)}</small>"
    if isinstance(value, Picture):
        return f'<img src="{value.url}" alt="{escape(value.alt)}">'
    return escape(value)
