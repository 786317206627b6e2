"""The two public functions. The readers are imported on first use, which keeps `import cdt_core` light."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cdt_core.case.case import Case, Settings, Unreadable
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.scoring.limits import Limits

PathLike = str | os.PathLike[str]


def score_all(
    file: PathLike | bytes,
    *,
    time: str = "11:10",
    reader: str = "neural",
    scheme: str = "shulman",
    limits: Limits = Limits(),
    models: PathLike | None = None,
) -> Iterator[Case | Unreadable]:
    """A result for each clock on each page. A page that cannot be read gives an `Unreadable`."""
    from cdt_core.io.limits import read_file
    from cdt_core.pipeline import score_source
    from cdt_core.reading.load import load_reader

    settings = Settings(ClockTime.parse(time), scheme, reader, limits)
    built = load_reader(reader, None if models is None else Path(models))
    if isinstance(file, bytes):
        return score_source("bytes", lambda: file, settings, built)
    return score_source(str(file), lambda: read_file(Path(file)), settings, built)


def score(
    file: PathLike | bytes,
    *,
    time: str = "11:10",
    reader: str = "neural",
    scheme: str = "shulman",
    limits: Limits = Limits(),
    models: PathLike | None = None,
) -> Case:
    """The one clock in a file. Raises `UnreadableError` if there is none, and `InputError` if there are more."""
    first, *more = islice(score_all(file, time=time, reader=reader, scheme=scheme, limits=limits, models=models), 2)
    if more:
        raise InputError("The file holds more than one page or clock. Use score_all.")
    if isinstance(first, Unreadable):
        raise UnreadableError(first.error)
    return first
