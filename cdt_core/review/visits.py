"""The case files on the Visits page, and whether the current clock may stand beside them."""

from dataclasses import dataclass, field, replace

from cdt_core.case import case_file
from cdt_core.case.case import Case
from cdt_core.errors import InputError
from cdt_core.review.encounter import Encounter, new_id

CURRENT_CLOCK = "the current clock"


@dataclass(frozen=True, eq=False)
class VisitFile:
    """A case file that was added to the page."""

    name: str
    cases: tuple[Case, ...]
    id: str = field(default_factory=new_id)

    @classmethod
    def read(cls, data: bytes, name: str) -> "VisitFile":
        """Raises InputError unless it is a case file."""
        if not case_file.is_case_file(data):
            raise InputError("This is not a case file.")
        return cls(name, tuple(case.with_noted_circle() for case in case_file.load(data, name)))


@dataclass(frozen=True)
class Visits:
    """`vouched_for` is the id of an encounter that the user has said is this patient's, whatever its reference."""

    files: tuple[VisitFile, ...] = ()
    vouched_for: str = ""

    def with_file(self, file: VisitFile) -> "Visits":
        """It may be another patient's, so no clock is vouched for any more."""
        return Visits((*self.files, file))

    def without(self, *files: VisitFile) -> "Visits":
        """The other files stay."""
        return replace(self, files=tuple(file for file in self.files if file not in files))

    def takes_in(self, encounter: Encounter) -> bool:
        """The files outlast a patient, so the current clock is not taken to be theirs unless something shows it."""
        if not self.files or encounter.id == self.vouched_for:
            return True
        patients = {case.visit.patient for file in self.files for case in file.cases} - {""}
        return all(held.case.visit.patient in patients for held in encounter.cases)

    def named_cases(self, encounter: Encounter) -> tuple[tuple[str, Case], ...]:
        """All that the page compares."""
        named = [(file.name, case) for file in self.files for case in file.cases]
        if self.takes_in(encounter):
            named[:0] = [(CURRENT_CLOCK, held.case) for held in encounter.cases]
        return tuple(named)
