"""From bytes to the cleaned clocks of one file, and the choice of one of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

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


def the_one(results: Iterable[Case | Unreadable], name: str, number: int | None, how_to_choose: str) -> Case:
    """The clock with this `number` on its page. Of several in the file `name`, none is taken for granted."""
    chosen = list(islice((one for one in results if number in (None, one.origin.clock)), 2))
    if len(chosen) != 1:
        found = "several clocks" if chosen else "no such clock"
        raise InputError(f"{name} has {found}. Choose one with {how_to_choose}. `cdt score` lists those that it has.")
    if isinstance(chosen[0], Unreadable):
        raise UnreadableError(f"{name}: {chosen[0].error}")
    return chosen[0]
