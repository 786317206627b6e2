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

from cdt_core.batch.asked import Asked
from cdt_core.batch.jobs import Contents, Job
from cdt_core.batch.results import Scored, score_job, unmet, with_entry, with_note
from cdt_core.case.case import Case
from cdt_core.case.json_lines import Line
from cdt_core.clock.reading import Reading
from cdt_core.errors import InputError

_QUEUED_FOR_EACH_WORKER = 3


_Results = tuple[list[Line], list[Reading | None]]


def score_jobs(jobs: Iterable[Job], asked: Asked, models: Path | None, workers: int = 1) -> Iterator[Scored]:
    """Each file is read once, by this process, so that its results and its `contents` are of the same bytes."""
    if workers == 1:
        use_one_thread()
        for job in jobs:
            contents = Contents(job)
            yield Scored(job, *results_of(Job(job.name, contents, job.entry), asked, models), contents.identity)
        return
    queue: deque[tuple[Job, Future[_Results], str]] = deque()

    def oldest() -> Scored:
        job, future, identity = queue.popleft()
        return Scored(job, *future.result(), identity)

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        for job in jobs:
            contents = Contents(job)
            future = pool.submit(results_of, Job(job.name, contents, job.entry), asked, models)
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


def results_of(job: Job, asked: Asked, models: Path | None) -> _Results:
    """A worker builds its own reader, since networks cannot be sent between processes."""
    from cdt_core.reading.load import load_reader  # a parent that only hands out work needs no torch

    settings = asked.settings
    lines, readings = [], []
    for result in score_job(job, settings, load_reader(settings.reader, models)):
        line = with_entry(result.to_dict(), job.entry)
        lines.append(with_note(line, unmet(asked, job, line)))
        readings.append(result.reading if isinstance(result, Case) else None)
    return lines, readings
