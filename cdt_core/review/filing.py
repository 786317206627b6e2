"""Making a record of what is on the screen."""

from contextlib import suppress
from functools import partial

from cdt_core.records.kinds import RECORDS, file_name
from cdt_core.review import commands, unsaved
from cdt_core.review.apply import cases_on_record
from cdt_core.review.encounter import Encounter, HeldCase
from cdt_core.review.refusals import RefusedError
from cdt_core.review.workspace import Delivery, Saving, Workspace


def download(work: Workspace, encounter_id: str, case_id: str, revision: int, suffix: str) -> None:
    """The record with this suffix, of the `revision` that was on the screen. Raises RefusedError."""
    record = RECORDS[suffix]
    request = commands.RequestRecord(encounter_id, case_id, revision, record.whole_visit)
    encounter = work.do(request)
    cases = tuple(held.case for held in cases_on_record(encounter, request))
    delivery = Delivery(
        file_name(cases[0].visit, suffix),
        record.media_type,
        record.write(cases, work.record_options),
        _saving(work, encounter) if record.reopens else None,
        made_from=(cases, work.record_options),
        # A detail typed just before the press takes a signature back, and the user may not have seen that.
        caution="" if all(case.sign_off for case in cases) else " (not signed)",
    )
    work.deliver(delivery)


def _saving(work: Workspace, encounter: Encounter) -> Saving:
    def if_still_open(command: commands.Command) -> None:
        with suppress(RefusedError):
            work.do(command)

    arrival = commands.MarkSaved(encounter.id, unsaved.work_for_a_case_file(encounter))
    return Saving(partial(if_still_open, arrival), partial(work.do, commands.MarkUnsaved(encounter.id)))


def signed_under_the_same_reference(work: Workspace) -> HeldCase | None:
    """Another clock of the open file, which may be another patient's."""
    patient = work.case.visit.patient if work.case else ""
    for encounter in work.others:
        for held in encounter.cases:
            if patient and held.case.sign_off and held.case.visit.patient == patient:
                return held
    return None
