"""The details, the signature and the downloads. web/filing.js is its other half.

Every message carries all the fields as they stand on the screen, and a press also names the revision that is shown. So
no record can lack what was typed, or hold a result that was not seen.
"""

import datetime
from dataclasses import asdict, replace

from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import EditedNote
from cdt_core.records.chart_note import brought_up_to_date, chart_note, note_parts
from cdt_core.records.fhir import filing_warning
from cdt_core.records.kinds import PDF, RECORDS
from cdt_core.review import commands
from cdt_core.review import filing as records
from cdt_core.review.encounter import CaseDetails, Details, Encounter, HeldCase, Override
from cdt_core.review.workspace import Workspace
from cdt_core.ui.frame.components import component
from cdt_core.ui.frame.transport import Message
from cdt_core.wording.other_scales import SCALE_NAMES
from cdt_core.wording.patient import LANGUAGES, language_name
from cdt_core.wording.verdict import LEVEL_WORDS, direction


def filing(work: Workspace, held: HeldCase) -> None:
    """The form beside the clock."""
    encounter, case, options = work.encounter, held.case, work.record_options
    edited = case.visit.edited_note
    fields = _texts(encounter, held) | {
        "note_text": edited.text if edited else "",
        "note_from": edited.started_from if edited else "",
        "note_for": edited.written_for if edited else "",
        "date": str(case.visit.date or ""),
        "date_unknown": encounter.details.date_unknown,
        "task": case.visit.task,
        "language": case.visit.language,
        "signer": work.signer,
        "identifier_system": options.identifier_system,
    }
    override = held.standing_override
    data = {
        "id": encounter.id,
        "case": held.id,
        "revision": encounter.revision,
        "time": str(case.settings.time),
        "fields": fields | {scale: scale in options.scales for scale in SCALE_NAMES},
        "paired": encounter.is_paired,
        "asksForDate": encounter.asks_for_date(held),
        "rulesScore": case.assessment.score,
        "override": {"score": override.score, "reason": override.reason} if override else None,
        "signed": case.sign_off is not None,
        "rater": case.visit.rater,
        "scoreLabel": f"Final score ({direction()})",
        "scores": {score: f"{score}: {words}" for score, words in LEVEL_WORDS.items()},
        "scales": SCALE_NAMES,
        "languages": {code: language_name(code) for code in filter(None, [*LANGUAGES, case.visit.language])},
        "records": {suffix: record.title for suffix, record in RECORDS.items()},
        "mainRecord": PDF,
        "note": _note(work),
        "noteRequest": work.note_request,
        "warning": _warning(work, held),
    }
    component("filing")(key=f"filing_{held.id}", data=data)


def _texts(encounter: Encounter, held: HeldCase) -> dict[str, str]:
    details = encounter.details_of(held)
    return {
        "patient_reference": details.reference,
        "notes": details.notes,
        "rater": held.rater,
        "device": held.details.device,
    }


def _note(work: Workspace) -> dict[str, str]:
    """It can be copied by hand too, so it must not give the rules' score while an override is on the screen."""
    encounter, options = work.encounter, work.record_options
    cases = [held.with_its_override for held in encounter.cases]
    parts, edited = note_parts(cases, options), cases[0].visit.edited_note
    updated = brought_up_to_date(edited, parts.account) if edited else parts.account
    note = asdict(parts) | {"digest": encounter.account_digest, "updated": updated}
    if any(held.awaits_signature for held in encounter.cases):
        return note | {"opening": "The note gets its score once the override is signed.", "closing": "", "whole": ""}
    return note | {"whole": chart_note(cases, options)}


def _warning(work: Workspace, held: HeldCase) -> str:
    warnings = [filing_warning(held.case)]
    for one in work.encounter.cases:
        if one is not held and one.case.was_signed and not one.case.sign_off:
            warnings.append(f"The {one.details.task} clock has changed since it was signed. Sign it again.")
    if other := records.signed_under_the_same_reference(work):
        on_this_page = other.page.is_same_paper(held.page)
        which = f"Clock {other.number} on this page" if on_this_page else f"Page {other.page.number}"
        warnings.append(f"{which} was signed under this reference. Check that this is the same patient.")
    return " ".join(filter(None, warnings))


def _details_in(work: Workspace, message: Message) -> tuple[Details, CaseDetails]:
    fields = message["fields"]
    texts = {name: fields[name].strip() for name in ("patient_reference", "notes", "rater", "device")}
    if held := work.encounter.held(message["case"]):
        # A field that shows what is stored has not been touched, whatever white space it holds.
        for name, stored in _texts(work.encounter, held).items():
            if stored.split() == texts[name].split():
                texts[name] = stored
    date = datetime.date.fromisoformat(fields["date"]) if fields["date"] else None
    edited_note = (
        EditedNote(fields["note_text"], fields["note_from"], fields["note_for"]) if fields["note_text"] else None
    )
    date_unknown = fields["date_unknown"] and date is None
    details = Details(texts["patient_reference"], date, date_unknown, texts["notes"], edited_note)
    return details, CaseDetails(texts["rater"], texts["device"], fields["language"], fields["task"])


def _override_in(message: Message) -> Override | None:
    override = message["override"]
    return Override(override["score"], override["reason"].strip()) if override else None


def take_details(work: Workspace, message: Message) -> None:
    """Every field of the form, and the score that is chosen in it."""
    fields, ids = message["fields"], (message["to"], message["case"])
    work.signer = fields["signer"].strip()
    scales = tuple(scale for scale in SCALE_NAMES if fields[scale])
    work.record_options = replace(
        work.record_options, scales=scales, identifier_system=fields["identifier_system"].strip()
    )
    work.do(commands.SetDetails(*ids, *_details_in(work, message)))
    work.do(commands.ChooseOverride(*ids, _override_in(message)))


def sign(work: Workspace, message: Message) -> None:
    """Of what the message says was on the screen."""
    if work.encounter.held(message["case"]):
        take_details(work, message)
    details, case_details = _details_in(work, message)
    command = commands.Sign(
        message["to"],
        message["case"],
        by=message["fields"]["signer"].strip(),
        revision=message["revision"],
        time=ClockTime.parse(message["time"]),
        details=details,
        case_details=case_details,
        override=_override_in(message),
    )
    work.do(command)


def copy_note(work: Workspace, message: Message) -> None:
    """The browser copies the note when the page answers this request, and so with what was just typed in it."""
    take_details(work, message)
    work.do(commands.RequestRecord(message["to"], message["case"], message["revision"]))
    work.note_request = message["request"]


def download(work: Workspace, message: Message) -> None:
    """With all that was typed before the press."""
    take_details(work, message)
    records.download(work, message["to"], message["case"], message["revision"], message["suffix"])
