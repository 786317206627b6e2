"""Scoring many files in order, on one core or several, with flat memory."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cdt_core.batch.asked import Asked
from cdt_core.batch.jobs import Contents, Job
from cdt_core.batch.places import entries_by_row
from cdt_core.batch.results import Outcome, Scored, Stages, score_job, unmet, with_entry, with_note
from cdt_core.case.case import Case
from cdt_core.case.json_lines import Line
from cdt_core.errors import InputError

if TYPE_CHECKING:
    from cdt_core.load_models import AnyScorer

_QUEUED_FOR_EACH_WORKER = 3


_Results = tuple[list[Line], list[Outcome]]


def score_jobs(
    jobs: Iterable[Job], asked: Asked, models: Path | None, workers: int = 1, guests: Sequence[str] = ()
) -> Iterator[Scored]:
    """Each file is read once, by this process, so that its results and its `contents` are of the same bytes."""
    if workers == 1:
        use_one_thread()
        for job in jobs:
            contents = Contents(job)
            yield Scored(job, *results_of(_with_contents(job, contents), asked, models, guests), contents.identity)
        return
    queue: deque[tuple[Job, Future[_Results], str]] = deque()

    def oldest() -> Scored:
        job, future, identity = queue.popleft()
        return Scored(job, *future.result(), identity)

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        for job in jobs:
            contents = Contents(job)
            future = pool.submit(results_of, _with_contents(job, contents), asked, models, guests)
            queue.append((job, future, contents.identity))
            if len(queue) > _QUEUED_FOR_EACH_WORKER * workers:
                yield oldest()
        while queue:
            yield oldest()
    except BrokenProcessPool as error:
        raise InputError(
            "A worker was killed, perhaps for lack of memory. Run again with fewer --jobs; a --csv run will resume."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _with_contents(job: Job, contents: Contents) -> Job:
    """One that can be sent to another process."""
    return replace(job, read=contents, held_back=None)


def use_one_thread() -> None:
    """The networks are too small to gain from threads, and one thread gives the same sums everywhere."""
    import cv2
    import torch

    cv2.setNumThreads(1)
    torch.set_num_threads(1)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    use_one_thread()


def _end_with_the_parent() -> None:
    """A parent that is killed cannot tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def results_of(job: Job, asked: Asked, models: Path | None, guests: Sequence[AnyScorer] = ()) -> _Results:
    """A worker builds its own reader, since networks cannot be sent between processes."""
    from cdt_core.load_models import load_reader  # a parent that only hands out work needs no torch

    settings = asked.settings
    origins, found = [], []
    for result in score_job(job, settings, load_reader(settings.reader, models, guests)):
        line = result.to_dict()
        origins.append(result.origin)
        found.append((line, Stages.of(result, line), result.machine_reading if isinstance(result, Case) else None))
    lines, outcomes = [], []
    for entry, (line, stages, reading) in zip(entries_by_row(job, origins), found, strict=True):
        lines.append(with_note(with_entry(line, entry), unmet(asked, entry, line)))
        outcomes.append(Outcome(entry, stages, reading))
    return lines, outcomes
