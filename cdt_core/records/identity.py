"""What makes two records the same clock, so that filing it again updates the first and never another's."""

import hashlib
import json
from dataclasses import replace

from cdt_core.case.case import Case

_ID_DIGITS = 32


def stable_id(case: Case) -> str | None:
    """The clock's own id. For one that has none, a digest of its picture, patient, date and task.

    Every record of no attempt has the same picture, so without both a patient and a date it has no identity.
    """
    if case.id:
        return case.id
    visit = case.visit
    if case.reading.no_attempt and not (visit.patient and visit.date):
        return None
    details = json.dumps([visit.patient, str(visit.date), visit.task])
    return hashlib.sha256(case.picture.tobytes() + details.encode()).hexdigest()[:_ID_DIGITS]


def with_lasting_id(case: Case) -> Case:
    """For a stored clock that is opened to be changed. It keeps the identity under which it may have been filed.

    One with no reference gets none yet, or two copies of it that were given to two patients would share it.
    """
    if case.id or not case.visit.patient:
        return case
    return replace(case, id=stable_id(case) or "")
