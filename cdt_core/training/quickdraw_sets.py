"""Quick, Draw! files read as streams, so that memory does not grow with their size."""

import gzip
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from cdt_core.drawing.drawing import Drawing, Stroke
from cdt_core.errors import InputError


def other_classes(data: Path, timed: bool) -> Path:
    """One packed file if there is one, and else the folder of the publisher's files, one for each class."""
    other = data / "quickdraw" / "other"
    packed = other / ("timed.ndjson.gz" if timed else "simplified.ndjson.gz")
    return packed if packed.is_file() else other / ("raw" if timed else "simplified")


def lines_of(path: Path) -> Iterator[str]:
    """Of a file, or of all those in a folder."""
    paths = sorted(path.glob("*.ndjson")) if path.is_dir() else [path]
    if not paths or not paths[0].is_file():
        raise InputError(f"{path} is missing or empty. docs/models.md says where to get the Quick, Draw! files.")
    for one in paths:
        with gzip.open(one, "rt") if one.suffix == ".gz" else one.open() as file:
            yield from (line for line in file if line.strip())


def parse(line: str) -> Drawing:
    record: dict[str, Any] = json.loads(line)
    rows = [np.array(stroke, float) for stroke in record["drawing"]]
    strokes = tuple(Stroke(row[:2].T, row[2] if len(row) > 2 else None) for row in rows)
    return Drawing(strokes, label=record.get("word", record.get("label")))


def has_shape(drawing: Drawing) -> bool:
    return any(np.ptp(stroke.points, axis=0).any() for stroke in drawing.strokes)


def sample(path: Path, most: int, seed: int) -> Iterator[Drawing]:
    """At most `most` sketches, drawn evenly from the whole file."""
    total = sum(1 for _ in lines_of(path))
    chosen = set(np.random.default_rng(seed).choice(total, min(most, total), replace=False).tolist())
    return filter(has_shape, (parse(line) for index, line in enumerate(lines_of(path)) if index in chosen))


def window(path: Path, skip: int, start: int, count: int) -> list[Drawing]:
    """`count` sketches from number `start`, after the first `skip`. A short file goes round again."""
    lines = list(islice(lines_of(path), skip + start, skip + start + count))
    if len(lines) < count and start > 0:
        available = sum(1 for _ in lines_of(path)) - skip
        wanted = {(start + offset) % max(available, 1) + skip for offset in range(count)}
        lines = [line for index, line in enumerate(lines_of(path)) if index in wanted]
    if not lines:
        raise InputError(f"{path} has no sketches left once {skip} are held out.")
    return list(filter(has_shape, map(parse, lines)))
