"""One clock with everything known about it. Every change gives a new Case."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from cdt_core.case import json_lines
from cdt_core.case.json_lines import Line
from cdt_core.clock.assessment import Assessment
from cdt_core.clock.corrections import Correction, PutFace, target_of
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.opinion import Consultation, Opinions, with_second_opinion
from cdt_core.clock.process import PenMeasures, ProcessMeasures
from cdt_core.clock.reading import Reading
from cdt_core.clock.scale import Verdict
from cdt_core.clock.statements import Fault
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Conditions, SignOff, Visit
from cdt_core.errors import InputError
from cdt_core.scoring.judged import under_override
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.schemes import assess
from cdt_core.scoring.time_shown import may_have_been_asked
from cdt_core.version import VERSION
from cdt_core.wording.review import corrections_in_words, judgements_in_words
from cdt_core.wording.summary import summary
from cdt_core.wording.verdict import NO_ATTEMPT, describe_score, direction, main_reason, own_limits_in_words

if TYPE_CHECKING:
    from cdt_core.drawing.drawing import Drawing, Pixels
    from cdt_core.reading.evidence import Evidence

READER_NAMES = ("neural", "classical")


@dataclass(frozen=True)
class Settings:
    time: ClockTime = ClockTime()
    scheme: str = "shulman"
    reader: str = "neural"
    limits: Limits = Limits()

    def assess(self, reading: Reading, judgements: tuple[Judgement, ...] = ()) -> Assessment:
        return assess(reading, self.time, self.scheme, self.limits, judgements)


@dataclass(frozen=True)
class Origin:
    """The file, its page or record, and the clock on that page, both counted from 1."""

    source: str
    page: int = 1
    clock: int = 1


@dataclass(frozen=True)
class Unreadable:
    origin: Origin
    error: str

    def to_dict(self) -> Line:
        return asdict(self.origin) | json_lines.unreadable_fields(self.error)

    def summary(self) -> str:
        return summary(self.to_dict())


@dataclass(frozen=True, eq=False)
class Case:
    """The machine's reading, the corrections, the judgements of its faults and the sign-off are kept apart.

    `picture` is the clock's cleaned crop, in whose pixels `pen` and the readings lie, and `scan_jpeg` the same crop as
    it was scanned. `assessment` scores the corrected reading under the judgements. `evidence` holds the reader's
    working, and is not saved. A clock that the dashboard takes in gets an `id`, which stays through every change and is
    saved with it. So does `was_signed`.

    `opinions` are those of the networks that score directly, for the time asked for. Only ours is saved. The
    `consultations` give them for another time, and are not saved either: without its own, an opinion then lapses.
    """

    origin: Origin
    picture: Pixels = field(repr=False)
    pen: Drawing | None = field(repr=False)
    settings: Settings
    machine_reading: Reading = field(repr=False)
    machine_assessment: Assessment = field(repr=False)
    assessment: Assessment
    process: ProcessMeasures | None
    versions: dict[str, str]
    corrections: tuple[Correction, ...] = ()
    visit: Visit = Visit()
    sign_off: SignOff | None = None
    evidence: Evidence | None = field(default=None, repr=False)
    id: str = field(default="", repr=False)
    was_signed: bool = field(default=False, repr=False)
    scan_jpeg: bytes | None = field(default=None, repr=False)
    judgements: tuple[Judgement, ...] = ()
    opinions: Opinions = field(default_factory=dict)
    consultations: Mapping[str, Consultation] = field(default_factory=dict, repr=False)

    @cached_property
    def reading(self) -> Reading:
        return self.machine_reading.corrected(self.corrections)

    @cached_property
    def stated(self) -> Assessment:
        """The faults, criteria, findings and other scales that a record gives. None contradicts an override."""
        return under_override(self.assessment, self.score) if self.overridden else self.assessment

    @property
    def faults(self) -> tuple[Fault, ...]:
        """Sure or not, with those that a clinician added and without those that they struck out or overrode."""
        return self.stated.faults

    @property
    def overridden_faults(self) -> tuple[Fault, ...]:
        """Those that are too grave for the score that was signed."""
        return tuple(fault for fault in self.assessment.faults if fault not in self.faults)

    @property
    def struck_out(self) -> tuple[Judgement, ...]:
        """The clinician's denials that hold at the time asked for."""
        return tuple(one for one in self.judgements if not one.adds and one.holds_at(self.settings.time))

    @property
    def is_reviewed(self) -> bool:
        """Whether a person has changed the reading or the faults."""
        return bool(self.corrections or self.judgements)

    @property
    def changes_in_words(self) -> list[str]:
        """A sentence for each correction, and a count of the faults that were added or struck out."""
        judged = judgements_in_words(sum(fault.added for fault in self.faults), len(self.struck_out))
        return [*corrections_in_words(self.machine_reading, self.corrections), *judged]

    @property
    def sure_faults(self) -> tuple[Fault, ...]:
        return tuple(fault for fault in self.faults if fault.sure)

    @property
    def score_range(self) -> tuple[int, int]:
        """The best and the worst score of the plausible readings. A signature settles it."""
        return (self.score, self.score) if self.sign_off else self.assessment.score_range

    @property
    def score_in_words(self) -> str:
        """With its range, if it has one, and the scale's direction."""
        return describe_score(self.score, self.score_range)

    @cached_property
    def other_time(self) -> ClockTime | None:
        """The time that the hands show, if the clock would surely pass had that been asked for. It is never assumed."""
        shown = self.assessment.time_shown
        if (
            self.passed
            or self.sign_off
            or not shown
            or not may_have_been_asked(shown, self.settings.time, self.reading)
        ):
            return None
        then = replace(self.settings, time=shown, scheme="shulman").assess(self.reading, self.judgements)
        return shown if with_second_opinion(then, self._opinions_for(shown)).verdict == Verdict.PASS else None

    def _opinions_for(self, time: ClockTime) -> Opinions:
        if time == self.settings.time:
            return self.opinions
        return {name: opinion_for(time) for name, opinion_for in self.consultations.items()}

    @property
    def score(self) -> int:
        """1 (best) to 6: the clinician's if signed, else the rules'."""
        return self.sign_off.score if self.sign_off else self.assessment.score

    @property
    def overridden(self) -> bool:
        """Whether a clinician signed another score than the rules'."""
        return self.score != self.assessment.score

    @property
    def passed(self) -> bool:
        return self.assessment.scale.passes(self.score)

    @property
    def needs_review(self) -> bool:
        return self.assessment.needs_review and self.sign_off is None

    @property
    def verdict(self) -> Verdict:
        return self.assessment.scale.verdict(self.score, self.needs_review)

    @property
    def main_reason(self) -> str:
        if self.machine_reading.no_attempt and self.score == self.assessment.scale.worst:
            return NO_ATTEMPT
        return main_reason(self.assessment, self.sign_off)

    @property
    def conditions(self) -> Conditions:
        """What the clinician recorded, or else what the corrected reading and the pen show."""
        device = self.pen.device if self.pen else None
        visit, settings = self.visit, self.settings
        return Conditions(
            visit.task, visit.circle or self._circle, visit.device or device, str(settings.time), settings.scheme
        )

    @property
    def _circle(self) -> str:
        """The corrected reading owns this fact, and every change keeps `Visit.circle` empty or equal to it."""
        return "printed" if self.reading.face.kind == "printed" else "free"

    def rescored(self, settings: Settings | None = None, corrections: tuple[Correction, ...] | None = None) -> Case:
        """Under other settings or corrections, without reading it again. The result is unsigned again."""
        versions = self.versions | {"software": VERSION}
        settings = settings or self.settings
        opinions = self._opinions_for(settings.time)
        case = replace(self, settings=settings, versions=versions, sign_off=None, opinions=opinions)
        if corrections is not None:
            case = replace(case, corrections=corrections)
        process = None
        if case.pen:
            from cdt_core.drawing.process import measure_process  # numpy would slow `import cdt_core`

            process = measure_process(case.pen, case.reading)
        machine = case.settings.assess(case.machine_reading)
        corrected = case.settings.assess(case.reading, case.judgements) if case.is_reviewed else machine
        # A verdict that a person has turned is theirs, and the network saw none of their changes.
        if corrected.passed == machine.passed:
            corrected = with_second_opinion(corrected, opinions)
        machine = with_second_opinion(machine, opinions)
        return replace(case, machine_assessment=machine, assessment=corrected, process=process)

    def with_correction(self, correction: Correction) -> Case:
        """Changing one thing several times running, as by arrow keys, is one correction."""
        earlier = self.corrections
        if earlier and earlier[-1].kind == correction.kind and target_of(earlier[-1]) == target_of(correction):
            earlier = earlier[:-1]
        case = self.rescored(corrections=(*earlier, correction))
        if case.visit.circle not in (None, case._circle):
            return replace(case, visit=replace(case.visit, circle=None))  # the correction is the later word
        return case

    def with_judgement(self, judgement: Judgement) -> Case:
        """With a fault added or struck out. The score follows, and is unsigned again."""
        others = (one for one in self.judgements if one != judgement)
        return replace(self, judgements=(*others, judgement)).rescored()

    def without_judgement(self, judgement: Judgement) -> Case:
        """As if it had never been made."""
        if judgement not in self.judgements:
            return self
        return replace(self, judgements=tuple(one for one in self.judgements if one != judgement)).rescored()

    def with_circle(self, kind: Literal["printed", "drawn"]) -> Case:
        """A clinician's word on the circle is a correction of the face. Going back to the machine's leaves none."""
        case = self.with_correction(PutFace(replace(self.reading.face, kind=kind)))
        if case.reading.face == self.machine_reading.face:
            return case.rescored(corrections=tuple(one for one in case.corrections if not isinstance(one, PutFace)))
        return case

    def with_noted_circle(self) -> Case:
        """Where `Visit.circle` contradicts the reading, as it can in a stored file, make it a correction.

        The score and its signature stand. Only the other scales follow.
        """
        if self.visit.circle in (None, self._circle):
            return self
        corrected = self.with_circle("printed" if self.visit.circle == "printed" else "drawn")
        assessment = replace(self.assessment, other_scales=corrected.assessment.other_scales)
        return replace(self, corrections=corrected.corrections, assessment=assessment)

    def with_visit(self, visit: Visit) -> Case:
        """A signature is for the details as they stood, so any change makes the result unsigned again."""
        if visit == self.visit:
            return self
        return replace(self, visit=visit, sign_off=None).with_noted_circle()

    def signed(self, score: int, reason: str = "", by: str = "") -> Case:
        """Stamped with the time, and with `by` or else the visit's rater."""
        if score != self.assessment.score and not reason.strip():
            raise InputError("Give a reason for overriding the score.")
        now = datetime.datetime.now().astimezone().replace(microsecond=0)
        sign_off = SignOff(score, reason.strip(), now, by or self.visit.rater, amends=self.was_signed)
        return replace(self, sign_off=sign_off, was_signed=True)

    def to_dict(self) -> Line:
        """The line that `cdt score --json` prints. Under an override, its faults and scales are still the rules'."""
        reasons = self.assessment.review_reasons if self.needs_review else ()
        return {
            **asdict(self.origin),
            "status": "needs_review" if self.needs_review else "scored",
            "score": self.score,
            "passed": self.passed,
            "direction": direction(self.assessment.scale),
            "main_reason": self.main_reason,
            **json_lines.review_fields(reasons, self.reading.face),
            "time": str(self.settings.time),
            "scheme": self.settings.scheme,
            "machine_score": self.machine_assessment.score,
            "corrections": len(self.corrections),
            "confirmed": self.sign_off is not None,
            **json_lines.signature_fields(self.sign_off),
            "own_limits": self.settings.limits.changes(),
            "score_range": list(self.score_range),
            "other_time": str(self.other_time) if self.other_time else None,
            **json_lines.reading_fields(self.reading, self.corrections),
            **json_lines.assessment_fields(self.assessment),
            "overridden_fault_codes": [str(fault.code) for fault in self.overridden_faults],
            "struck_fault_codes": [str(one.code) for one in self.struck_out],
            "opinions": json_lines.opinions_field(self.opinions),
            "process": json_lines.process_field(self.process),
            "pen_measures": {part: asdict(one) for part, one in self.pen_measures.items()} or None,
            "strokes": self._stroke_rows(),
            "versions": self.versions,
        }

    @cached_property
    def pen_measures(self) -> dict[str, PenMeasures]:
        """By part, under the corrected reading. They follow from the strokes, and so are not saved."""
        if self.pen is None:
            return {}
        from cdt_core.drawing.pen_measures import measure_pen  # numpy would slow `import cdt_core`

        return measure_pen(self.pen, self.reading)

    def _stroke_rows(self) -> list[Line] | None:
        if self.pen is None:
            return None
        from cdt_core.drawing.process import stroke_rows  # numpy would slow `import cdt_core`

        return [asdict(row) for row in stroke_rows(self.pen, self.reading)]

    @property
    def limits_caution(self) -> str:
        """What every record says if the limits are not the defaults."""
        return own_limits_in_words(self.settings.limits.changes())

    def summary(self) -> str:
        return summary(self.to_dict())

    def _repr_html_(self) -> str:
        """For a notebook."""
        from cdt_core.figures.notebook import case_html  # the one import against the flow of data

        return case_html(self)
