"""Scoring many files in order, on one core or several, with flat memory."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from cdt_core.batch.jobs import Job
from cdt_core.case.case import Case, Origin, Settings, Unreadable
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.manifest import Entry

Line = dict[str, Any]
_QUEUED_FOR_EACH_WORKER = 3


def score_job(job: Job, settings: Settings, models: Path | None) -> Iterator[Case | Unreadable]:
    """A fault on one file becomes that file's result. A fault in the settings or weights is raised."""
    from cdt_core.pipeline import score_source  # a parent that only hands out work needs no torch

    settings = replace(settings, time=job.time_or(settings.time))
    try:
        yield from score_source(job.name, job.read, settings, models)
    except InputError:
        raise
    except Exception as error:
        yield Unreadable(Origin(job.name), f"Reading failed unexpectedly ({type(error).__name__}). Please report this.")


def line_of(entry: Entry | None, result: Case | Unreadable) -> Line:
    return result.to_dict() | {"id": entry.id if entry else None}


def score_jobs(
    jobs: Iterable[Job], settings: Settings, models: Path | None, workers: int = 1
) -> Iterator[tuple[Job, list[Line]]]:
    if workers == 1:
        use_one_thread()
        yield from ((job, _lines(job, settings, models)) for job in jobs)
        return
    queue: deque[tuple[Job, Future[list[Line]]]] = deque()
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
        for job in jobs:
            queue.append((job, pool.submit(_lines, replace(job, read=_Contents(job)), settings, models)))
            if len(queue) > _QUEUED_FOR_EACH_WORKER * workers:
                done, future = queue.popleft()
                yield done, future.result()
        yield from ((job, future.result()) for job, future in queue)


def use_one_thread() -> None:
    """The networks are too small to gain from threads, and one thread gives the same sums everywhere."""
    import cv2
    import torch

    cv2.setNumThreads(1)
    torch.set_num_threads(1)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_one_thread()


def _lines(job: Job, settings: Settings, models: Path | None) -> list[Line]:
    return [line_of(job.entry, result) for result in score_job(job, settings, models)]


class _Contents:
    """A job's bytes, or the reason for their lack, in a form that can be sent to another process."""

    def __init__(self, job: Job) -> None:
        self._outcome: bytes | UnreadableError
        try:
            self._outcome = job.read()
        except UnreadableError as error:
            self._outcome = error

    def __call__(self) -> bytes:
        if isinstance(self._outcome, UnreadableError):
            raise self._outcome
        return self._outcome
