"""Results as CSV: safe to open in a spreadsheet, written as they come, and resumable."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cdt_core.errors import InputError

COLUMNS = (
    "source", "id", "page", "clock", "status", "score_1_is_best", "passed", "machine_score", "corrections", "confirmed",
    "main_reason", "review_reasons", "findings", "error", "numerals", "hands", "time", "scheme", "reader", "versions",
    "last_of_file",
)  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_text(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name such as "=cmd()"."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS) else text


def rows_of(lines: list[dict[str, Any]]) -> str:
    """One file's results."""
    text = io.StringIO()
    for line in lines:
        cells = line | {
            "score_1_is_best": line["score"],
            "review_reasons": " ".join(line["review_reasons"]),
            "findings": " ".join(line.get("findings", [])),
            "numerals": " ".join(str(numeral["value"] or "?") for numeral in line["numerals"]),
            "hands": " ".join(str(hand["points_at"]) for hand in line["hands"]),
            "versions": " ".join(f"{name}:{version}" for name, version in line.get("versions", {}).items()),
            "last_of_file": line is lines[-1],
        }
        csv.writer(text).writerow(as_text(cells.get(column)) for column in COLUMNS)
    return text.getvalue()


def to_csv(files: Iterable[list[dict[str, Any]]]) -> bytes:
    """With a byte-order mark, which tells Excel that names are UTF-8."""
    return "".join(["\ufeff", ",".join(COLUMNS), "\r\n", *map(rows_of, files)]).encode(errors="replace")


class ResumableCsv:
    """Opening an earlier run's file keeps every finished file's rows, and drops a half-written one's."""

    def __init__(self, path: Path, scheme: str, reader: str) -> None:
        self._path = path
        self._finished: Counter[tuple[str, str, str]] = Counter()
        self.had_unreadable = False
        if path.exists() and path.stat().st_size:
            self._resume(scheme, reader)
        else:
            path.write_bytes(to_csv([]))

    def claim(self, source: str, id: str | None, time: str) -> bool:
        """Whether this file was finished before. Each finished file answers for one claim."""
        name = as_text(source).encode(errors="replace").decode()
        keys = [key for key in ((name, as_text(id), time), (name, as_text(id), "")) if self._finished[key]]
        self._finished.subtract(keys[:1])
        return bool(keys)

    def add(self, lines: list[dict[str, Any]]) -> None:
        with self._path.open("a", encoding="utf-8", errors="replace", newline="") as file:
            file.write(rows_of(lines))

    def _resume(self, scheme: str, reader: str) -> None:
        with self._path.open("rb+") as file:
            rows = csv.reader(
                line.decode("utf-8-sig", "replace") for line in iter(file.readline, b"") if line.endswith(b"\n")
            )
            if tuple(next(rows, ())) != COLUMNS:
                raise InputError(f"{self._path} exists and is not an earlier run's results. Choose another name.")
            end = file.tell()
            for row in (dict(zip(COLUMNS, cells, strict=False)) for cells in rows):
                unsigned = row.get("confirmed") == "False" and row.get("corrections") == "0"
                from_scan = unsigned and not row["source"].endswith(".cdt.json")
                if from_scan and (row.get("scheme", scheme), row.get("reader", reader)) != (scheme, reader):
                    raise InputError(f"{self._path} holds results of another scheme or reader. Choose another name.")
                if row.get("last_of_file") == "True":
                    self._finished[row["source"], row["id"], row["time"] if from_scan else ""] += 1
                    end = file.tell()
                self.had_unreadable |= row.get("status") == "unreadable"
            file.truncate(end)
