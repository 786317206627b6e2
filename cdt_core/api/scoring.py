"""Scoring clocks, and measuring agreement with known scores."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from cdt_core.api.inputs import File, PathLike, named_source, optional_path
from cdt_core.case.case import Case, Settings, Unreadable
from cdt_core.clock.scale import scale_with_best
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.scoring.limits import Limits

if TYPE_CHECKING:
    from cdt_core.api.results import Evaluation


def score_all(
    file: File,
    *,
    time: str = "11:10",
    reader: str = "neural",
    scheme: str = "shulman",
    limits: Limits = Limits(),
    models: PathLike | None = None,
) -> Iterator[Case | Unreadable]:
    """A result for each clock on each page. A page that cannot be read gives an `Unreadable`."""
    from cdt_core.pipeline import score_source
    from cdt_core.reading.load import load_reader

    settings = Settings(ClockTime.parse(time), scheme, reader, limits)
    return score_source(*named_source(file), settings, load_reader(reader, optional_path(models)))


def score(
    file: File,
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


def evaluate(
    path: PathLike,
    *,
    best: int = 1,
    time: str = "11:10",
    reader: str = "neural",
    scheme: str = "shulman",
    limits: Limits = Limits(),
    models: PathLike | None = None,
) -> Evaluation:
    """Agreement with the known scores of a manifest, or of folders named by score. `best` is 1 or 5."""
    from cdt_core.api.results import Evaluation
    from cdt_core.batch.workers import results_of
    from cdt_core.evaluation.agreement import measure_agreement
    from cdt_core.evaluation.known import jobs_with_known_scores

    scale, settings = scale_with_best(best), Settings(ClockTime.parse(time), scheme, reader, limits)
    jobs, remarks = jobs_with_known_scores(Path(path), scale)
    files = [(job.entry, results_of(job, settings, optional_path(models))[0]) for job in jobs if job.entry]
    agreement = measure_agreement(files, scale)
    agreement.warnings[:0] = remarks
    return Evaluation(agreement, scale, [line for _, lines in files for line in lines])
