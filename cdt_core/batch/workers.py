"""Scoring many files in order, on one core or several, with flat memory."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from cdt_core.batch.jobs import Job
from cdt_core.batch.results import line_of, score_job
from cdt_core.case.case import Settings
from cdt_core.case.json_lines import Line
from cdt_core.errors import UnreadableError

_QUEUED_FOR_EACH_WORKER = 3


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
    """A worker builds its own reader, since networks cannot be sent between processes."""
    from cdt_core.reading.load import load_reader  # a parent that only hands out work needs no torch

    return [line_of(job.entry, result) for result in score_job(job, settings, load_reader(settings.reader, models))]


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
