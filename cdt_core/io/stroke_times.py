"""A stroke file's times, in milliseconds or not at all: a process measure must never be wrong by a thousand."""

import re
from dataclasses import replace

import numpy as np

from cdt_core.clock.codes import NoteCode
from cdt_core.clock.statements import Note
from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.errors import UnreadableError

# Each unit's length in milliseconds, by the words for it.
_UNITS = {
    1000.0: "s|secs?|seconds?",
    1.0: "ms|msecs?|millis|milliseconds?",
    1e-3: "us|µs|μs|usecs?|micros|microseconds?",
    1e-6: "ns|nanos|nanoseconds?",
}
# What a drawing can take, and how many points a second a device can give over the whole of it.
_MIN_DURATION_S, _MAX_DURATION_S = 0.1, 3600
_MIN_RATE_HZ, _MAX_RATE_HZ = 0.1, 1000
# Time that falls back by this share of all that has passed has started again, and is no glitch.
_RESTART = 0.9


def words_of(heading: str) -> list[str]:
    """
    >>> words_of("penTime_2 (s)")
    ['pen', 'time', 's']
    """
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def stated_unit_ms(heading: str) -> float | None:
    """
    >>> stated_unit_ms("Time (s)"), stated_unit_ms("timeMs"), stated_unit_ms("times")
    (1000.0, 1.0, None)
    """
    words = words_of(heading)
    for unit_ms, pattern in _UNITS.items():
        if any(re.fullmatch(pattern, word) for word in words):
            return unit_ms
    return 1.0 if words in (["timems"], ["tms"]) else None


def in_milliseconds(drawing: Drawing, unit_ms: float | None) -> Drawing:
    """With no `unit_ms` stated, it is the one unit in which the times are plausible. Else they go, with a note."""
    times = [stroke.times_ms for stroke in drawing.strokes if stroke.times_ms is not None]
    if not times:
        return drawing
    restarts = _restarts(times)
    if 2 * len(restarts) >= len(times) - 1 > 0:
        return _untimed(drawing, NoteCode.TIMES_RESTART)
    if restarts:
        raise UnreadableError(f"Time starts again at stroke {restarts[0] + 1}, so the file may hold two drawings.")
    span, count = float(np.ptp(np.concatenate(times))), sum(map(len, times))
    if span == 0:
        return drawing

    if unit_ms is None:
        possible = [unit for unit in _UNITS if _is_plausible(span * unit / 1000, count)]
    else:
        possible = [unit_ms] if _MIN_DURATION_S <= span * unit_ms / 1000 <= _MAX_DURATION_S else []
    if len(possible) != 1:
        return _untimed(drawing, NoteCode.TIMES_IMPLAUSIBLE)
    [unit] = possible
    if unit == 1:
        return drawing
    zero = float(times[0][0])
    strokes = tuple(
        replace(stroke, times_ms=(own - zero) * unit) for stroke, own in zip(drawing.strokes, times, strict=True)
    )
    elsewhere = tuple(((start - zero) * unit, (end - zero) * unit) for start, end in drawing.elsewhere_ms)
    notes = () if unit_ms else (Note(NoteCode.TIMES_CONVERTED, {"unit_ms": unit}),)
    return replace(drawing, strokes=strokes, elsewhere_ms=elsewhere, notes=drawing.notes + notes)


def _restarts(times: list[Floats]) -> list[int]:
    """The indices of the strokes that begin back at about the start."""
    found, start = [], times[0][0]
    for index in range(1, len(times)):
        reached = times[index - 1].max()
        if reached > start and reached - times[index][0] >= _RESTART * (reached - start):
            found.append(index)
    return found


def _is_plausible(duration_s: float, point_count: int) -> bool:
    rate_hz = point_count / duration_s
    return _MIN_DURATION_S <= duration_s <= _MAX_DURATION_S and _MIN_RATE_HZ <= rate_hz <= _MAX_RATE_HZ


def _untimed(drawing: Drawing, why: NoteCode) -> Drawing:
    """Pressures go too, since a record has no place for them without times."""
    strokes = tuple(replace(stroke, times_ms=None, pressures=None) for stroke in drawing.strokes)
    return replace(drawing, strokes=strokes, elsewhere_ms=(), notes=(*drawing.notes, Note(why)))
