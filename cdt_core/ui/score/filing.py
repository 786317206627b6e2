"""The details, the signature and the downloads. web/filing.js is its other half.

Every press of a button carries all the fields as they stand on the screen, and the record is made from that one
message. So no record can lack what was typed, or hold what was there before.
"""

import datetime
from dataclasses import replace

from cdt_core.errors import InputError
from cdt_core.records.chart_note import chart_note
from cdt_core.records.fhir import filing_warning
from cdt_core.records.kinds import CASE_FILE, RECORDS, file_name
from cdt_core.records.options import RecordOptions
from cdt_core.ui.clock import Clock, Judgement, Override, Position, Review
from cdt_core.ui.components import component
from cdt_core.ui.link import Message
from cdt_core.ui.workspace import Delivery, Workspace
from cdt_core.wording.other_scales import SCALE_NAMES
from cdt_core.wording.patient import LANGUAGES, language_name
from cdt_core.wording.verdict import LEVEL_WORDS, direction

_TEXTS = ("patient_reference", "rater", "device", "notes")


def filing(work: Workspace, review: Review) -> None:
    case, visit = review.case, review.case.visit
    fields = {name: getattr(visit, name) for name in _TEXTS}
    fields |= {
        "date": str(visit.date or ""),
        "date_unknown": review.date_unknown,
        "task": visit.task,
        "signer": work.signer,
    }
    options, clock = work.record_options, work.clock
    fields |= {"language": visit.language, "identifier_system": options.identifier_system}
    fields |= {scale: scale in options.scales for scale in SCALE_NAMES}
    warnings = [filing_warning(case)]
    if other := _other_clock_under_this_reference(clock):
        which = f"Clock {other.number} on this page" if other.page == clock.page else f"Page {other.page}"
        warnings.append(f"{which} was signed under this reference. Check that this is the same patient.")
    data = {
        "id": review.id,
        "fields": fields,
        "paired": clock.partner_slot is not None,
        "asksForDate": _asks_for_date(clock, review),
        "rulesScore": case.assessment.score,
        "override": review.override._asdict() if review.override else None,
        "signed": {"score": case.sign_off.score, "reason": case.sign_off.reason} if case.sign_off else None,
        "scoreLabel": f"Final score ({direction()})",
        "scores": {score: f"{score}: {words}" for score, words in LEVEL_WORDS.items()},
        "scales": SCALE_NAMES,
        "languages": {code: language_name(code) for code in filter(None, [*LANGUAGES, visit.language])},
        "records": {suffix: record.title for suffix, record in RECORDS.items()},
        "note": chart_note([one.case for one in clock.visit_reviews.values()], options),
        "noteRequest": clock.note_request,
        "warning": " ".join(filter(None, warnings)),
    }
    component("filing")(key=f"filing_{review.id}", data=data)


def _asks_for_date(clock: Clock, review: Review) -> bool:
    """A cohort is reviewed without dates, and a result that was signed without one stands as it is."""
    return clock.cohort_row is None and review.case.sign_off is None


def _take_details_to_file(work: Workspace, review: Review, message: Message) -> None:
    """Before anything is signed or filed. Raises InputError if the question of its date has had no answer."""
    take_details(work, review, message)
    if _asks_for_date(work.clock, review) and not (review.case.visit.date or review.date_unknown):
        raise InputError("Give the date of the test, or say that it is not known. Then try again.")


def _other_clock_under_this_reference(clock: Clock) -> Position | None:
    patient = clock.details.patient
    of_this_visit = {slot.position for slot in clock.visit_reviews}
    for slot, other in clock.reviews.items():
        same_patient = patient and other.case.visit.patient == patient
        if same_patient and other.case.sign_off and slot.position not in of_this_visit:
            return slot.position
    return None


def take_details(work: Workspace, review: Review, message: Message) -> None:
    fields, old = message["fields"], review.case.visit
    work.signer = fields["signer"].strip()
    if message["rules_score"] == review.case.assessment.score:
        review.override = Override(**message["override"]) if message["override"] else None
    scales = tuple(scale for scale in SCALE_NAMES if fields[scale])
    work.record_options = RecordOptions(scales, fields["identifier_system"].strip())
    # A field that shows what is stored has not been touched, whatever white space it holds.
    changed = {name: fields[name].strip() for name in _TEXTS if fields[name].split() != getattr(old, name).split()}
    date = datetime.date.fromisoformat(fields["date"]) if fields["date"] else None
    visit = replace(old, **changed, date=date, task=fields["task"], language=fields["language"])
    for one in work.clock.visit_reviews.values():
        one.date_unknown = fields["date_unknown"] and date is None
    if visit != old:
        before, review.case = review.case, review.case.with_visit(visit)
        positions = {slot.position for slot in work.clock.visit_reviews}
        work.clock.typed_for |= positions
        work.clock.unsaved_details |= positions
        work.case_changed(before)


def sign(work: Workspace, review: Review, message: Message) -> None:
    _take_details_to_file(work, review, message)
    case = review.case
    if message["rules_score"] != case.assessment.score:
        raise InputError("The score changed before it could be signed. Check it, and sign again.")
    if not work.signer:
        raise InputError("Give your name to sign.")
    if case.sign_off is None:
        case = case.with_visit(replace(case.visit, rater=case.visit.rater or work.signer))
        score, reason = review.override or (case.assessment.score, "")
        work.update(case.signed(score, reason, by=work.signer))


def copy_note(work: Workspace, review: Review, message: Message) -> None:
    """The browser copies the note when the page answers this request, and so with what was just typed in it."""
    _take_details_to_file(work, review, message)
    work.clock.note_request = message["request"]


def download(work: Workspace, review: Review, message: Message) -> None:
    _take_details_to_file(work, review, message)
    clock, suffix = work.clock, message["suffix"]
    record = RECORDS[suffix]
    reviews = clock.visit_reviews
    if not record.whole_visit:
        reviews = {slot: one for slot, one in reviews.items() if one is review}
    written = {one: one.case for one in reviews.values()}
    cases, pages = list(written.values()), {slot.page for slot in reviews}

    def mark_saved() -> None:
        for one, as_written in written.items():
            one.saved = Judgement.of(as_written)
        clock.unsaved_details -= {
            slot.position for slot, one in reviews.items() if one.case.visit == written[one].visit
        }
        clock.drawing_saved |= clock.source is not None and 1 in pages
        clock.unsaved_copies -= pages

    name, data = file_name(cases[0].visit, suffix), record.write(cases, work.record_options)
    # Only the case file can be opened again, so only it counts as saving.
    work.deliver(Delivery(name, record.media_type, data, mark_saved if suffix == CASE_FILE else None))
