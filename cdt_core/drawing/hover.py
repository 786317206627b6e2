"""A tablet also records the pen while it hovers. Those samples have no pressure, and are not ink."""

from dataclasses import replace

import numpy as np

from cdt_core.clock.codes import NoteCode
from cdt_core.clock.statements import Note
from cdt_core.drawing.drawing import Drawing, Stroke


def without_hover(drawing: Drawing) -> Drawing:
    """A stroke is cut wherever the pen rose. A device that always gives 0 measures none, and loses nothing."""
    pressures = [stroke.pressures for stroke in drawing.strokes if stroke.pressures is not None]
    hovering = sum(int(np.count_nonzero(one == 0)) for one in pressures)
    if hovering in (0, sum(map(len, pressures))):
        return drawing
    strokes = tuple(piece for stroke in drawing.strokes for piece in _on_the_paper(stroke))
    return replace(drawing, strokes=strokes, notes=(*drawing.notes, Note(NoteCode.HOVER_LEFT_OUT, {"count": hovering})))


def _on_the_paper(stroke: Stroke) -> list[Stroke]:
    if stroke.pressures is None:
        return [stroke]
    down = stroke.pressures != 0
    runs = np.split(np.arange(len(down)), np.flatnonzero(np.diff(down)) + 1)
    times = stroke.times_ms
    return [
        Stroke(stroke.points[run], None if times is None else times[run], stroke.pressures[run])
        for run in runs
        if down[run[0]]
    ]
