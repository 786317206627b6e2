"""From format 1 to format 2. A format 1 file has sentences and no codes, and keeps its sentences."""

import re

from cdt_core.case import format_1, format_2
from cdt_core.clock.codes import UNCODED


def upgrade(old: format_1.CaseFile) -> format_2.Clock:
    """Measures and other scales are left empty, since format 1 did not store them."""
    result, sign_off = old.result, None
    if result.sign_off:
        sign_off = format_2.SignOff(**dict(result.sign_off), signed_at=None, signed_by="")
    return format_2.Clock(
        versions=old.versions,
        visit=format_2.Visit(**dict(old.visit), instruction=""),
        settings=format_2.Settings(**old.settings.model_dump()),
        reading=_reading(old.reading),
        corrections=old.corrections,
        result=format_2.Result(
            machine=_assessment(result.machine),
            corrected=_assessment(result.corrected),
            sign_off=sign_off,
            process=result.process,
        ),
        drawing=old.drawing,
    )


def _reading(old: format_1.Reading) -> format_2.Reading:
    doubts = [_doubt(caution) for caution in old.cautions]
    doubts += [_doubt(doubt.concern, doubt.probability, doubt.changes) for doubt in old.doubts]
    return format_2.Reading(
        reader=old.reader,
        face=old.face,
        numerals=old.numerals,
        hands=old.hands,
        spokes=old.spokes,
        writing=old.writing,
        doubts=tuple(doubts),
        notes=tuple(map(_remark, old.notes)),
        mm_per_pixel=None,
    )


def _assessment(old: format_1.Assessment) -> format_2.Assessment:
    criteria = tuple(map(_criterion, old.criteria))
    return format_2.Assessment(
        scheme=old.scheme,
        time=old.time,
        score=old.score,
        # That release gave the deciding criterion's sentence as the main reason.
        decided_by=next((one.code for one in criteria if one.detail == old.main_reason), None),
        main_reason=old.main_reason,
        criteria=criteria,
        review_reasons=tuple(map(_doubt, old.review_reasons)),
        findings=tuple(map(_remark, old.findings)),
        measures={},
        other_scales=(),
        reading_complete=not old.review_reasons,
    )


def _criterion(old: format_1.Criterion) -> format_2.Criterion:
    """That release made its FHIR codes from the names in this way, and today's codes are those."""
    return format_2.Criterion(**dict(old), code=re.sub(r"\W+", "_", old.name.lower()), values={}, limits={}, spots=())


def _remark(text: str) -> format_2.Remark:
    return format_2.Remark(code=UNCODED, values={}, limits={}, spots=(), text=text)


def _doubt(
    concern: format_1.Concern, probability: float = 1.0, changes: tuple[format_1.Correction, ...] = ()
) -> format_2.Doubt:
    return format_2.Doubt(
        code=UNCODED,
        values={},
        limits={},
        spots=(concern.spot,) if concern.spot else (),
        text=concern.text,
        probability=probability,
        changes=changes,
        score_otherwise=None,
        of_the_page=concern.of_the_page,
    )
