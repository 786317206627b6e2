"""One patient's clocks across dates, lined up for comparing."""

import datetime
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from cdt_core.case.case import Case
from cdt_core.clock.statements import Fault
from cdt_core.scoring.changes import comparable, is_free_of


class Presence(StrEnum):
    """Of one kind of fault in one clock."""

    PRESENT = auto()
    NEW = auto()
    GONE = auto()
    ABSENT = auto()
    NOT_JUDGED = auto()


@dataclass(frozen=True, eq=False)
class Column:
    """`earlier` is the last clock before it that it can be compared with. `odd_patient` marks another reference."""

    name: str
    case: Case
    odd_patient: bool
    earlier: Case | None

    def presence_of(self, fault: Fault) -> Presence:
        case, earlier = self.case, self.earlier
        if _has(case, fault):
            is_new = earlier and is_free_of(fault, earlier.stated)
            return Presence.NEW if is_new else Presence.PRESENT
        if not is_free_of(fault, case.stated):
            return Presence.NOT_JUDGED
        return Presence.GONE if earlier and _has(earlier, fault) else Presence.ABSENT


@dataclass(frozen=True, eq=False)
class History:
    """`repeats` are left out, and `same_drawings` are not. Both are pairs of names, of a later clock and its twin.

    `disputed` names those whose drawing is also filed as another patient's.
    """

    columns: list[Column]
    repeats: list[tuple[str, str]]
    same_drawings: list[tuple[str, str]]
    disputed: tuple[str, ...] = ()

    @property
    def kinds_of_fault(self) -> list[Fault]:
        """One of each kind that any of the clocks surely has."""
        faults = [fault for column in self.columns for fault in comparable(column.case.sure_faults)]
        return list({fault.code: fault for fault in faults}.values())


def history_of(named: Sequence[tuple[str, Case]]) -> History:
    """In date order. Undated clocks come before the rest, since the last column is read as the latest visit."""
    kept: list[tuple[str, Case]] = []
    repeats, same_drawings = [], []
    for name, case in named:
        twins = [(other_name, other) for other_name, other in kept if _same_drawing(case, other)]
        if copies := [other_name for other_name, other in twins if _record_of(other) == _record_of(case)]:
            repeats.append((name, copies[0]))
            continue
        if twins:
            same_drawings.append((name, twins[0][0]))
        kept.append((name, case))
    kept.sort(key=lambda pair: (pair[1].visit.date or datetime.date.min, pair[1].visit.task))

    usual_patient = _usual_patient([case for _, case in kept])
    columns: list[Column] = []
    for name, case in kept:
        earlier = [column.case for column in columns if _follows(case, column.case)]
        columns.append(Column(name, case, case.visit.patient != usual_patient, earlier[-1] if earlier else None))
    return History(columns, repeats, same_drawings)


def series_of(case: Case) -> tuple[str, str, str, str]:
    """Scores are compared only within one patient, task, reader and scheme."""
    return case.visit.patient, case.visit.task, case.settings.reader, case.settings.scheme


def _usual_patient(cases: list[Case]) -> str | None:
    """The commonest reference. With a tie there is none, and every column is marked."""
    counts = Counter(case.visit.patient for case in cases if case.visit.patient).most_common(2)
    if len(counts) == 2 and counts[0][1] == counts[1][1]:
        return None
    return counts[0][0] if counts else ""


def _follows(case: Case, earlier: Case) -> bool:
    dated = bool(case.visit.date and earlier.visit.date)
    return dated and series_of(case) == series_of(earlier) and not _same_drawing(case, earlier)


def _same_drawing(case: Case, other: Case) -> bool:
    """Two records of no attempt have the same empty picture, and are no drawing at all."""
    if case.reading.no_attempt and case.visit != other.visit:
        return False
    return np.array_equal(case.picture, other.picture)


def _record_of(case: Case) -> Hashable:
    return case.visit, case.settings, case.corrections, case.judgements, case.sign_off, case.assessment.score


def _has(case: Case, fault: Fault) -> bool:
    return any(one.code == fault.code for one in case.sure_faults)
