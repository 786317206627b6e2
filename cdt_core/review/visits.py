"""The records on the Visits page, whose of them are shown, and whether the current clock may stand beside them."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from cdt_core.case.case import Case
from cdt_core.review.encounter import Encounter
from cdt_core.review.visit_files import LeftOut, VisitFile

CURRENT_CLOCK = "the current clock"


@dataclass(frozen=True, order=True)
class Patient:
    """Those with a reference go by that, as `Visit.patient` has it.

    Nothing shows that two records with no reference are one person's, so each stands alone, by its file's `digest`.
    """

    digest: str = ""
    reference: str = ""

    @classmethod
    def of(cls, case: Case, file: VisitFile) -> "Patient":
        """Whose this clock of this file is."""
        return cls(reference=case.visit.patient) if case.visit.patient else cls(digest=file.digest)


@dataclass(frozen=True, eq=False)
class FiledClock:
    """One clock, with every file that holds just this record of it, such as a PDF and its case file."""

    case: Case
    files: list[VisitFile] = field(default_factory=list)

    @property
    def name(self) -> str:
        """For the table."""
        return ", ".join(sorted({file.short_name for file in self.files}))


@dataclass(frozen=True)
class Visits:
    """`vouched_for` is the id of an encounter that the user has said is the shown patient's, whatever its reference.

    Whatever may change who is shown ends that.
    """

    files: tuple[VisitFile, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    chosen: Patient | None = None
    vouched_for: str = ""

    def with_file(self, *added: VisitFile | LeftOut) -> "Visits":
        """The earlier files stay, and so does the chosen patient."""
        files = [one for one in added if isinstance(one, VisitFile)]
        left_out = [one for one in added if isinstance(one, LeftOut)]
        return Visits((*self.files, *files), tuple(dict.fromkeys([*self.left_out, *left_out])), self.chosen)

    def without(self, *files: VisitFile) -> "Visits":
        """The other files stay."""
        return replace(self, files=tuple(file for file in self.files if file not in files), vouched_for="")

    def choosing(self, patient: Patient | None) -> "Visits":
        """With this patient's clocks shown."""
        return replace(self, chosen=patient, vouched_for="")

    @cached_property
    def by_patient(self) -> dict[Patient, list[FiledClock]]:
        """In the order of the references, and then the records that have none."""
        clocks: dict[Patient, dict[tuple[str, int], FiledClock]] = defaultdict(dict)
        for file in self.files:
            for number, case in enumerate(file.cases):
                own = clocks[Patient.of(case, file)]
                own.setdefault((file.digest, number), FiledClock(case)).files.append(file)
        return {patient: list(clocks[patient].values()) for patient in sorted(clocks)}

    def shown(self, encounter: Encounter) -> Patient | None:
        """The chosen patient, or else the only one, or else the current clock's. Nobody is ever guessed."""
        if self.chosen in self.by_patient:
            return self.chosen
        if len(self.by_patient) == 1:
            return next(iter(self.by_patient))
        return self.patient_of(encounter)

    def patient_of(self, encounter: Encounter) -> Patient | None:
        """The current clock's patient, if the files hold any record of theirs."""
        patient = Patient(reference=encounter.cases[0].case.visit.patient) if encounter.cases else None
        return patient if patient in self.by_patient else None

    def takes_in(self, encounter: Encounter) -> bool:
        """The files outlast a patient, so the current clock is not taken to be theirs unless something shows it."""
        if not self.files or not encounter.cases:
            return True
        if own := self.patient_of(encounter):
            return own == self.shown(encounter)
        return encounter.id == self.vouched_for

    def clocks_shown(self, encounter: Encounter) -> list[FiledClock]:
        """Of the files. There are none until it is known whose are wanted."""
        patient = self.shown(encounter)
        return self.by_patient[patient] if patient else []

    def named_cases(self, encounter: Encounter) -> tuple[tuple[str, Case], ...]:
        """All that the page compares."""
        named = [(clock.name, clock.case) for clock in self.clocks_shown(encounter)]
        if self.takes_in(encounter):
            named[:0] = [(CURRENT_CLOCK, held.case) for held in encounter.cases]
        return tuple(named)

    def under_other_references(self, clock: FiledClock) -> list[FiledClock]:
        """The same drawing as someone else's, as when a reference was mended and the earlier file was kept."""
        twins = self._by_drawing.get(_drawing_of(clock.case), [])
        return [twin for twin in twins if twin.case.visit.patient not in ("", clock.case.visit.patient)]

    @cached_property
    def _by_drawing(self) -> dict[str, list[FiledClock]]:
        clocks = defaultdict(list)
        for of_a_patient in self.by_patient.values():
            for clock in of_a_patient:
                if drawing := _drawing_of(clock.case):
                    clocks[drawing].append(clock)
        return clocks


def _drawing_of(case: Case) -> str:
    """Every record of no attempt has the same picture, so only its id, if it has one, tells it from the others."""
    return case.id if case.reading.no_attempt else hashlib.sha256(case.picture.tobytes()).hexdigest()
