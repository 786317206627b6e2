"""From the models of the current file format to a case."""

import base64
from dataclasses import fields, replace
from typing import Any

from cdt_core.case import format_1, format_2, format_3
from cdt_core.case.case import READER_NAMES, Case, Origin, Settings
from cdt_core.clock.assessment import Assessment, ScaleItem
from cdt_core.clock.codes import FaultCode
from cdt_core.clock.corrections import Correction, PutFace, PutHand, PutNumeral, Remove
from cdt_core.clock.elements import SHEET_SIZE, Alternative, Face, Hand, Numeral, Point
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.opinion import NETWORK, Opinion
from cdt_core.clock.process import ProcessMeasures
from cdt_core.clock.reading import Reading, Rim
from cdt_core.clock.statements import Criterion, Doubt, Fault, Finding, Note
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import EditedNote, SignOff, Visit
from cdt_core.drawing.drawing import Pixels
from cdt_core.errors import UnreadableError
from cdt_core.io.images import open_image
from cdt_core.io.stroke_json import from_record
from cdt_core.scoring.limits import Grades, Limits


def case_of(stored: format_3.Clock, origin: Origin) -> Case:
    picture = _checked_picture(base64.b64decode(stored.drawing.picture_png))
    scan_jpeg = base64.b64decode(stored.drawing.scan_jpeg) if stored.drawing.scan_jpeg else None
    if scan_jpeg:
        _checked_picture(scan_jpeg)
    for reader in (stored.settings.reader, stored.reading.reader):
        if reader not in READER_NAMES:
            raise UnreadableError(f'The case file has a reader "{reader}" that this version does not know. Update it.')
    _check_agreement(stored)
    result = stored.result
    return Case(
        origin=origin,
        picture=picture,
        pen=from_record(stored.drawing.pen) if stored.drawing.pen else None,
        settings=settings_of(stored.settings),
        machine_reading=_reading(stored.reading),
        machine_assessment=_assessment(result.machine),
        assessment=_assessment(result.corrected),
        process=ProcessMeasures(**dict(result.process)) if result.process else None,
        versions=stored.versions,
        corrections=tuple(map(_correction, stored.corrections)),
        visit=_visit(stored.visit),
        sign_off=SignOff(**dict(result.sign_off)) if result.sign_off else None,
        id=stored.id,
        was_signed=stored.was_signed or result.sign_off is not None,
        scan_jpeg=scan_jpeg,
        judgements=tuple(map(_judgement, stored.judgements)),
        opinions={NETWORK: Opinion(**dict(result.second_opinion))} if result.second_opinion else {},
    )


def _checked_picture(data: bytes) -> Pixels:
    picture = open_image(data).load(0).image
    if picture is None or picture.shape != (SHEET_SIZE, SHEET_SIZE):
        raise UnreadableError(f"The case file is damaged: its picture is not {SHEET_SIZE} pixels square.")
    return picture


def _check_agreement(stored: format_3.Clock) -> None:
    """Refuse parts that contradict one another, which no release has saved and which a record would state as fact."""
    settings, result = stored.settings, stored.result
    sign_off = result.sign_off
    if sign_off and sign_off.score != result.corrected.score and not sign_off.reason.strip():
        raise UnreadableError("The case file is damaged: its score is overridden, and no reason is given.")
    if not (stored.corrections or stored.judgements) and result.corrected.score != result.machine.score:
        raise UnreadableError("The case file is damaged: its corrected score differs, and it has no corrections.")
    for assessment in (result.machine, result.corrected):
        if (assessment.time, assessment.scheme) != (settings.time, settings.scheme):
            raise UnreadableError("The case file is damaged: its result is for another time or scheme than it names.")


def settings_of(stored: format_2.Settings) -> Settings:
    return Settings(_time(stored.time), stored.scheme, stored.reader, _limits(stored))


def _limits(settings: format_2.Settings) -> Limits:
    is_graded = {field.name: isinstance(field.default, Grades) for field in fields(Limits)}
    limits: dict[str, Any] = {}
    for name, value in settings.limits.items():
        if is_graded.get(name) != isinstance(value, format_1.Grades):
            raise UnreadableError(f'The case file has a limit "{name}" that this version does not know. Update it.')
        limits[name] = Grades(value.perfect, value.okay) if isinstance(value, format_1.Grades) else value
    return Limits(**limits)


def _visit(stored: format_3.Visit) -> Visit:
    edited_note = EditedNote(**dict(stored.edited_note)) if stored.edited_note else None
    return replace(Visit(**dict(stored)), edited_note=edited_note)


def _time(stored: format_1.Time) -> ClockTime:
    return ClockTime(stored.hour, stored.minute)


def _point(stored: format_1.Point) -> Point:
    return Point(stored.x, stored.y)


def _face(stored: format_1.Face) -> Face:
    return Face(
        _point(stored.centre), stored.radius, stored.kind, stored.aspect, stored.tilt_deg, stored.closure, stored.wobble
    )


def _numeral(stored: format_1.Numeral) -> Numeral:
    centre = _point(stored.centre)
    alternatives = tuple(Alternative(one.value, one.probability) for one in stored.alternatives)
    return Numeral(
        stored.id, stored.value, centre, stored.width, stored.height, stored.confidence, alternatives, stored.inverted
    )


def _hand(stored: format_1.Hand) -> Hand:
    return Hand(stored.id, _point(stored.base), _point(stored.tip), stored.confidence)


def _correction(stored: format_1.Correction) -> Correction:
    match stored:
        case format_1.PutNumeral():
            return PutNumeral(_numeral(stored.numeral))
        case format_1.PutHand():
            return PutHand(_hand(stored.hand))
        case format_1.PutFace():
            return PutFace(_face(stored.face))
        case format_1.Remove():
            return Remove(stored.id)


def _judgement(stored: format_3.Judgement) -> Judgement:
    if stored.best_score and stored.code not in tuple(FaultCode):
        raise UnreadableError(f'The case file has a fault "{stored.code}" that this version does not know. Update it.')
    time = _time(stored.time) if stored.time else None
    return Judgement(stored.code, stored.best_score, stored.values, stored.words, time)


def _statement(stored: format_2.Coded, text: str) -> dict[str, Any]:
    """The fields that every statement has."""
    spots = tuple(map(_point, stored.spots))
    return {"code": stored.code, "values": stored.values, "limits": stored.limits, "spots": spots, "stored_text": text}


def _doubt(stored: format_2.Doubt) -> Doubt:
    return Doubt(
        **_statement(stored, stored.text),
        probability=stored.probability,
        changes=tuple(map(_correction, stored.changes)),
        score_otherwise=stored.score_otherwise,
        of_the_page=stored.of_the_page,
    )


def _reading(stored: format_3.Reading) -> Reading:
    return Reading(
        reader=stored.reader,
        face=_face(stored.face),
        numerals=tuple(map(_numeral, stored.numerals)),
        hands=tuple(map(_hand, stored.hands)),
        spokes=stored.spokes,
        writing=stored.writing,
        doubts=tuple(map(_doubt, stored.doubts)),
        notes=tuple(Note(**_statement(one, one.text)) for one in stored.notes),
        mm_per_pixel=stored.mm_per_pixel,
        crossing_out=stored.crossing_out,
        rim=Rim(**dict(stored.rim)),
    )


def _fault(stored: format_3.Fault, criteria: tuple[Criterion, ...]) -> Fault:
    criterion = next((one for one in criteria if one.code == stored.criterion), None)
    if criterion is None:
        raise UnreadableError(
            f'The case file is damaged: a fault names the criterion "{stored.criterion}", which it lacks.'
        )
    doubt = _doubt(stored.doubt) if stored.doubt else None
    statement = _statement(stored, stored.text)
    return Fault(**statement, criterion=criterion, doubt=doubt, added=stored.added, own_words=stored.own_words)


def _assessment(stored: format_3.Assessment) -> Assessment:
    criteria = tuple(Criterion(**_statement(one, one.detail), outcome=one.outcome) for one in stored.criteria)
    return Assessment(
        scheme=stored.scheme,
        time=_time(stored.time),
        score=stored.score,
        decided_by=stored.decided_by,
        criteria=criteria,
        review_reasons=tuple(map(_doubt, stored.review_reasons)),
        findings=tuple(Finding(**_statement(one, one.text)) for one in stored.findings),
        measures=stored.measures,
        other_scales=tuple(ScaleItem(**dict(one)) for one in stored.other_scales),
        reading_complete=stored.reading_complete,
        stored_main_reason=stored.main_reason,
        faults=tuple(_fault(one, criteria) for one in stored.faults),
        other_scores=stored.other_scores,
        time_shown=_time(stored.time_shown) if stored.time_shown else None,
    )
