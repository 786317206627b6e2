"""From bytes to the cleaned clocks that a scorer is explained and checked on."""

from collections.abc import Iterator
from dataclasses import replace

from cdt_core.batch.jobs import Job
from cdt_core.case.case import Case, Settings, Unreadable
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.pipeline import score_source
from cdt_core.reading.reader import Reader


def clocks_in(job: Job, time: ClockTime | None, reader: Reader, page: int | None = None) -> Iterator[Case | Unreadable]:
    """With no `time`, a case file keeps its own, and any other is scored against 11:10."""
    settings = Settings(time or ClockTime(), reader=reader.name)
    for result in score_source(job.name, job.read, settings, reader, page):
        if isinstance(result, Case) and time and result.settings.time != time:
            result = result.rescored(replace(result.settings, time=time))
        if page in (None, result.origin.page):
            yield result


def one_clock(
    job: Job, time: ClockTime | None, reader: Reader, page: int | None = None, number: int | None = None
) -> Case:
    """Of several, none is taken for granted: `page` and `number` must then say which."""
    found = list(clocks_in(job, time, reader, page))
    if not found:
        raise InputError(f"{job.name} has no page {page}.")
    if number is None and len(found) > 1:
        raise InputError(f"{job.name} holds {len(found)} clocks or pages. Give one, or say which.")
    if (number or 1) > len(found):
        raise InputError(f"There is no clock {number}: {job.name} has {len(found)}.")
    chosen = found[(number or 1) - 1]
    if isinstance(chosen, Unreadable):
        raise UnreadableError(chosen.error)
    return chosen
