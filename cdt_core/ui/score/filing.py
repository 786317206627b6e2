"""The details, the signature and the downloads. web/filing.js is its other half.

Every press of a button carries all the fields as they stand on the screen, and the record is made from that one
message. So no record can lack what was typed, or hold what was there before.
"""

import datetime
from dataclasses import replace

from cdt_core.case import case_file
from cdt_core.errors import InputError
from cdt_core.records.kinds import CASE_FILE, RECORDS, file_name
from cdt_core.ui import text
from cdt_core.ui.clock import Clock, Judgement, Review
from cdt_core.ui.components import component
from cdt_core.ui.link import Message
from cdt_core.ui.workspace import Delivery, Workspace
from cdt_core.wording.verdict import LEVEL_WORDS, direction

_TEXTS = ("patient_reference", "rater", "device", "notes")


def filing(work: Workspace, review: Review) -> None:
    case, visit = review.case, review.case.visit
    fields = {name: getattr(visit, name) for name in _TEXTS}
    fields |= {"date": str(visit.date or ""), "task": visit.task, "circle": visit.circle or "", "signer": work.signer}
    data = {
        "id": review.id,
        "fields": fields,
        "rulesScore": case.assessment.score,
        "signed": {"score": case.sign_off.score, "reason": case.sign_off.reason} if case.sign_off else None,
        "scoreLabel": f"Final score ({direction()})",
        "scores": {score: f"{score}: {words}" for score, words in LEVEL_WORDS.items()},
        "records": {suffix: record.title for suffix, record in RECORDS.items()},
    }
    component("filing")(key=f"filing_{review.id}", data=data)
    if page := _other_page_under_this_reference(work.clock):
        text.notice(f"Page {page} was signed under this reference. Check that this is the same patient.", "warning")


def _other_page_under_this_reference(clock: Clock) -> int | None:
    reference = clock.details.patient_reference
    for slot, other in clock.reviews.items():
        if (
            reference
            and slot.page != clock.page
            and other.case.sign_off
            and other.case.visit.patient_reference == reference
        ):
            return slot.page
    return None


def take_details(work: Workspace, review: Review, message: Message) -> None:
    fields, old = message["fields"], review.case.visit
    work.signer = fields["signer"].strip()
    # A field that shows what is stored has not been touched, whatever white space it holds.
    changed = {name: fields[name].strip() for name in _TEXTS if fields[name].split() != getattr(old, name).split()}
    date = datetime.date.fromisoformat(fields["date"]) if fields["date"] else None
    visit = replace(old, **changed, date=date, task=fields["task"], circle=fields["circle"] or None)
    if visit != old:
        review.case = review.case.with_visit(visit)
        work.clock.details_saved = False
        work.case_changed()


def sign(work: Workspace, review: Review, message: Message) -> None:
    take_details(work, review, message)
    case = review.case
    if message["rules_score"] != case.assessment.score:
        raise InputError("The score changed before it could be signed. Check it, and sign again.")
    if not work.signer:
        raise InputError("Give your name to sign.")
    if case.sign_off is None:
        case = case.with_visit(replace(case.visit, rater=case.visit.rater or work.signer))
        work.update(case.signed(message["score"], message["reason"], by=work.signer))


def download(work: Workspace, review: Review, message: Message) -> None:
    take_details(work, review, message)
    clock, case, suffix = work.clock, review.case, message["suffix"]
    record, name = RECORDS[suffix], file_name(case.visit, suffix)
    if suffix != CASE_FILE:
        work.deliver(Delivery(name, record.media_type, record.write(case), on_arrival=lambda: None))
        return
    written = {one: one.case for one in _of_one_visit(clock, review)}

    # Only the case file can be opened again, so only it counts as saving.
    def mark_saved() -> None:
        for one, as_written in written.items():
            one.saved = Judgement.of(as_written)
        clock.details_saved = clock.details == case.visit
        clock.drawing_saved = clock.source is not None

    work.deliver(Delivery(name, record.media_type, case_file.dump(*written.values()), mark_saved))


def _of_one_visit(clock: Clock, current: Review) -> list[Review]:
    """A case file of two clocks is saved again with both."""
    if clock.source != "case" or clock.slot is None:
        return [current]
    by_number = {slot.number: review for slot, review in clock.reviews.items()} | {clock.slot.number: current}
    return [by_number[number] for number in sorted(by_number)]
