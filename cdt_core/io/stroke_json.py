"""Strokes as JSON: our own form, and Quick, Draw! ndjson with a record a line."""

import json
from contextlib import suppress
from typing import Any

import numpy as np

from cdt_core.drawing.drawing import Circle, Drawing, Stroke
from cdt_core.drawing.hover import without_hover
from cdt_core.errors import UnreadableError
from cdt_core.io import limits
from cdt_core.io.document import Document
from cdt_core.io.stray_points import check_for_stray_points
from cdt_core.io.stroke_times import in_milliseconds, stated_unit_ms

_FORM = '{"drawing": [[[x...], [y...], [t...]], ...]}'
# The second leaves room for nanoseconds since 1970.
_MAX_NUMBER, _MAX_TIME = 1e15, 1e19


def open_stroke_json(text: str) -> Document:
    lines = [line for line in text.splitlines() if line.strip()]
    a_record_a_line = len(lines) > 1 and lines[0].lstrip().startswith("{") and lines[0].rstrip().endswith("}")
    if a_record_a_line:
        return Document(len(lines), lambda index: _from_file(_parse(lines[index])))
    parsed = _parse(text)
    records = parsed if isinstance(parsed, list) and parsed and isinstance(parsed[0], dict) else [parsed]
    return Document(len(records), lambda index: _from_file(records[index]))


def _parse(text: str) -> Any:
    # A point has at most four numbers, so counting commas bounds the points before parsing.
    limits.check_points(text.count(",") // 4)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"The JSON is damaged or cut short: {error}.") from error


def _from_file(record: Any) -> Drawing:
    drawing, unit = without_hover(from_record(record)), record.get("time_unit")
    unit_ms = None if unit is None else stated_unit_ms(str(unit))
    if unit is not None and unit_ms is None:
        raise UnreadableError('"time_unit" must be "s", "ms", "us" or "ns".')
    check_for_stray_points(drawing)
    return in_milliseconds(drawing, unit_ms)


def from_record(record: Any) -> Drawing:
    """Its times are taken to be milliseconds, as those of the pad and of a case file are."""
    if not isinstance(record, dict) or not isinstance(record.get("drawing"), list):
        raise UnreadableError(f'The JSON has no "drawing" list. Strokes are written as {_FORM}.')
    found = (make_stroke(rows, number) for number, rows in enumerate(record["drawing"], 1) if not _is_empty(rows))
    strokes = tuple(stroke for stroke in found if len(stroke.points))
    limits.check_points(sum(len(stroke.points) for stroke in strokes))
    if len({stroke.times_ms is None for stroke in strokes}) > 1:
        raise UnreadableError("Some strokes have times and some have none. Give times for all or for none.")
    device, label, undone = record.get("device"), record.get("word"), record.get("undone_strokes") or 0
    if not isinstance(undone, int) or undone < 0:
        raise UnreadableError('"undone_strokes" must be a count.')
    return Drawing(
        strokes,
        printed_circle=_circle(record.get("printed_circle")),
        device=device if isinstance(device, str) else None,
        undone_strokes=undone,
        label=label if isinstance(label, str) else None,
        elsewhere_ms=_spans(record.get("elsewhere_ms", [])),
    )


def to_record(drawing: Drawing) -> dict[str, Any]:
    """What `from_record` reads, to a hundredth of a unit and without the label."""
    circle = drawing.printed_circle
    strokes = [(*stroke.points.T, stroke.times_ms, stroke.pressures) for stroke in drawing.strokes]
    record = {
        "drawing": [[row.round(2).tolist() for row in rows if row is not None] for rows in strokes],
        "printed_circle": [circle.x, circle.y, circle.radius] if circle else None,
        "device": drawing.device,
        "undone_strokes": drawing.undone_strokes,
    }
    if drawing.elsewhere_ms:
        record["elsewhere_ms"] = np.round(drawing.elsewhere_ms, 2).tolist()
    return record


def _spans(pairs: Any) -> tuple[tuple[float, float], ...]:
    with suppress(TypeError, ValueError, OverflowError):
        spans = tuple((float(start), float(end)) for start, end in pairs)
        if (np.abs(spans) < _MAX_TIME).all():
            return spans
    raise UnreadableError('"elsewhere_ms" must be a list of [start, end] times.')


def _is_empty(rows: Any) -> bool:
    return isinstance(rows, list) and not rows


def make_stroke(rows: Any, number: int) -> Stroke:
    """From rows of x, y, and optionally time and pressure."""
    try:
        table = np.array(rows, float)
    except (ValueError, TypeError, OverflowError):
        table = np.empty(0)
    if table.ndim != 2 or not 2 <= len(table) <= 4:
        raise UnreadableError(
            f"Stroke {number} is not lists of x, y and optionally time, all numbers and equally long."
        )
    if not (np.abs(table[:2]) < _MAX_NUMBER).all() or not (np.abs(table) < _MAX_TIME).all():
        raise UnreadableError(f"Stroke {number} has a coordinate or time that is NaN, missing or out of range.")
    return Stroke(np.ascontiguousarray(table[:2].T), *table[2:])


def _circle(numbers: Any) -> Circle | None:
    match numbers:
        case None:
            return None
        case [int() | float() as x, int() | float() as y, int() | float() as radius]:
            if radius > 0 and all(abs(value) < _MAX_NUMBER for value in numbers):
                return Circle(x, y, radius)
    raise UnreadableError('"printed_circle" must be [x, y, radius], with a radius above 0.')
