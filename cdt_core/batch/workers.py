"""Scoring many files in order, on one core or several, with flat memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from cdt_core.batch.jobs import Job
from cdt_core.batch.results import Scored, score_job, with_entry
from cdt_core.case.case import Case, Settings
from cdt_core.case.json_lines import Line
from cdt_core.clock.reading import Reading
from cdt_core.errors import InputError, UnreadableError

_QUEUED_FOR_EACH_WORKER = 3


_Results = tuple[list[Line], list[Reading | None]]


def score_jobs(jobs: Iterable[Job], settings: Settings, models: Path | None, workers: int = 1) -> Iterator[Scored]:
    if workers == 1:
        use_one_thread()
        yield from (Scored(job, *results_of(job, settings, models)) for job in jobs)
        return
    queue: deque[tuple[Job, Future[_Results]]] = deque()
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        for job in jobs:
            queue.append((job, pool.submit(results_of, Job(job.name, _Contents(job), job.entry), settings, models)))
            if len(queue) > _QUEUED_FOR_EACH_WORKER * workers:
                done, future = queue.popleft()
                yield Scored(done, *future.result())
        yield from (Scored(job, *future.result()) for job, future in queue)
    except BrokenProcessPool as error:
        raise InputError(
            "A worker was killed, perhaps for lack of memory. Run again with fewer --jobs; a --csv run will resume."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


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


def results_of(job: Job, settings: Settings, models: Path | None) -> _Results:
    """A worker builds its own reader, since networks cannot be sent between processes."""
    from cdt_core.reading.load import load_reader  # a parent that only hands out work needs no torch

    lines, readings = [], []
    for result in score_job(job, settings, load_reader(settings.reader, models)):
        lines.append(with_entry(result.to_dict(), job.entry))
        readings.append(result.reading if isinstance(result, Case) else None)
    return lines, readings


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
