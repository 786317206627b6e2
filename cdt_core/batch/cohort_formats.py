"""The index of a cohort file, in each of its formats, and the way from one to the next.

A format's models are frozen once released, like those of the case file. A new field needs a new format.
"""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from cdt_core.case import format_1, format_2
from cdt_core.case.format_1 import Model

_Score = Annotated[int, Field(ge=0, le=6)]


class Header(Model, extra="ignore"):
    """What every format begins with."""

    format: Literal["cdt-cohort"]
    format_version: Annotated[int, Field(ge=1)]


class _Index(Header, extra="forbid"):
    """The first `done` files have been scored. `best` is the best of the known scores' scale."""

    settings: format_2.Settings
    manifest_note: str
    best: Literal[1, 5] | None
    done: int


class _Adjustment(Model):
    turn_deg: int | None
    across: tuple[int, int]
    down: tuple[int, int]


class Entry1(Model):
    """What is known of a file."""

    file: str
    time: format_1.Time | None
    id: str | None
    score: _Score | None
    numerals: tuple[int, ...] | None
    notes: tuple[str, ...]
    own_columns: tuple[tuple[str, str], ...]


class File1(Model):
    """Its content is files/N. If `error` says why it was refused, there may be none."""

    name: str
    entry: Entry1 | None
    error: str | None


class Row1(Model):
    """Its case files are first/N.cdt.json, unless there is an `error`, and reviewed/N.cdt.json if it is `reviewed`."""

    file: int
    page: int
    clock: int
    error: str | None
    reviewed: bool
    adjustment: _Adjustment


class Index1(_Index):
    """Format 1, in which all the clocks of a file have its one entry."""

    files: list[File1]
    rows: list[Row1]


class Entry2(Entry1):
    """What is known of a file, or of one of its pages or clocks. `line` is the manifest's."""

    problem: str | None
    page: int | None
    clock: int | None
    shared: bool
    folder_score: _Score | None
    line: int


class File2(Model):
    """As `File1`. The entries are as they were given, and count only until the file has rows."""

    name: str
    entry: Entry2 | None
    parts: tuple[Entry2, ...]
    error: str | None


class Opinion(Model):
    score: format_1.Score | None
    pass_probability: Annotated[float, Field(ge=0, le=1)] | None
    error: str
    weights: str


class Row2(Row1):
    """As `Row1`, with what is known of this one clock, and by name the opinions that its case files do not hold."""

    entry: Entry2
    opinions: dict[str, Opinion] = Field(default_factory=dict)
    reviewed_opinions: dict[str, Opinion] = Field(default_factory=dict)


class Index2(_Index):
    """Format 2, in which each row has its own entry."""

    files: list[File2]
    rows: list[Row2]


def upgrade_1(old: Index1) -> Index2:
    """Each row takes its file's entry. One score for several clocks did not count, and still does not."""
    files = []
    for file in old.files:
        entry = _entry_2(file, clocks=1) if file.entry else None
        files.append(File2(name=file.name, entry=entry, parts=(), error=file.error))
    clocks_in_file = Counter(row.file for row in old.rows)
    rows = [Row2(**dict(row), entry=_entry_2(old.files[row.file], clocks_in_file[row.file])) for row in old.rows]
    return Index2.model_validate(dict(old) | {"format_version": 2, "files": files, "rows": rows})


def _entry_2(file: File1, clocks: int) -> Entry2:
    old = file.entry or Entry1(file=file.name, time=None, id=None, score=None, numerals=None, notes=(), own_columns=())
    shared = clocks > 1 and (old.score is not None or old.numerals is not None)
    return Entry2(**dict(old), problem=None, page=None, clock=None, shared=shared, folder_score=None, line=0)
