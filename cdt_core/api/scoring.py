"""Scoring clocks, and measuring agreement with known scores."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from cdt_core.api.inputs import File, PathLike, named_source, optional_path
from cdt_core.batch.asked import Asked
from cdt_core.case.case import Case, Unreadable
from cdt_core.clock.scale import scale_with_best
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.scorers.scorer import Scorer
from cdt_core.scoring.limits import Limits

if TYPE_CHECKING:
    from cdt_core.api.results import Evaluation


def score_all(
    file: File,
    *,
    time: str | None = None,
    reader: str | None = None,
    scheme: str | None = None,
    limits: Limits | None = None,
    models: PathLike | None = None,
    scorers: Sequence[str | Scorer] = (),
) -> Iterator[Case | Unreadable]:
    """A result for each clock on each page. A page that cannot be read gives an `Unreadable`.

    The defaults are 11:10, the neural reader, the shulman scheme and `Limits()`. A case file gives its stored result,
    with a `UserWarning` if that is not for a setting that was given. Each of `scorers` adds its opinion to ours.
    """
    from cdt_core.load_models import load_reader
    from cdt_core.pipeline import score_source

    asked = _asked(time, scheme, reader, limits)
    settings = asked.settings
    advised_reader = load_reader(settings.reader, optional_path(models), scorers)
    results = score_source(*named_source(file), settings, advised_reader)
    return _with_warnings(results, asked)


def _asked(time: str | None, scheme: str | None, reader: str | None, limits: Limits | None) -> Asked:
    return Asked(None if time is None else ClockTime.parse(time), scheme, reader, limits)


def _with_warnings(results: Iterator[Case | Unreadable], asked: Asked) -> Iterator[Case | Unreadable]:
    for result in results:
        has_other_settings = isinstance(result, Case) and result.settings != asked.settings
        if has_other_settings and (sentence := asked.unmet_by(result.to_dict())):
            warnings.warn(f"{result.origin.source}: {sentence}", stacklevel=2)
        yield result


def score(
    file: File,
    *,
    time: str | None = None,
    reader: str | None = None,
    scheme: str | None = None,
    limits: Limits | None = None,
    models: PathLike | None = None,
    scorers: Sequence[str | Scorer] = (),
) -> Case:
    """The one clock in a file. Raises `UnreadableError` if there is none, and `InputError` if there are more."""
    results = score_all(file, time=time, reader=reader, scheme=scheme, limits=limits, models=models, scorers=scorers)
    first, *more = islice(results, 2)
    if more:
        raise InputError("The file holds more than one page or clock. Use score_all.")
    if isinstance(first, Unreadable):
        raise UnreadableError(first.error)
    return first


def evaluate(
    path: PathLike,
    *,
    best: int = 1,
    time_column: str | None = None,
    sheet: str | None = None,
    time: str | None = None,
    reader: str | None = None,
    scheme: str | None = None,
    limits: Limits | None = None,
    models: PathLike | None = None,
    scorers: Sequence[str | Scorer] = (),
) -> Evaluation:
    """Agreement with the known scores of a manifest, or of folders named by score. `best` is 1 or 5.

    A manifest whose time column is in doubt raises `InputError`, until `time_column` gives its heading or "none".
    So does a workbook with several sheets that list files, until `sheet` names one.
    """
    from cdt_core.api.results import Evaluation
    from cdt_core.batch.results import Scored, unmet_in
    from cdt_core.batch.workers import results_of
    from cdt_core.evaluation.agreement import measure_agreement
    from cdt_core.evaluation.comparison import compare
    from cdt_core.evaluation.known import jobs_with_known_scores
    from cdt_core.load_models import load_scorers

    scale, asked = scale_with_best(best), _asked(time, scheme, reader, limits)
    jobs, remarks = jobs_with_known_scores(Path(path), scale, asked.time, time_column, sheet)
    guests = load_scorers(scorers, optional_path(models))
    results = [Scored(job, *results_of(job, asked, optional_path(models), guests)) for job in jobs]
    files = [one.outcomes for one in results]
    agreement = measure_agreement(files, scale)
    agreement.warnings[:0] = [*remarks, *unmet_in(results, asked)]
    return Evaluation(agreement, compare(files, scale), scale, [line for one in results for line in one.lines])
