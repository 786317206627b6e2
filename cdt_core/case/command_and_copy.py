"""A visit's two clocks: the one drawn to command, and the copy of a model that follows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cdt_core.case.case import Case
from cdt_core.errors import InputError
from cdt_core.scoring.changes import FaultChanges, comparable, fault_changes
from cdt_core.wording.copy_task import NOT_COMPARED, copy_in_words


def command_first(cases: Sequence[Case]) -> list[Case]:
    """A visit's clocks in the order in which they were drawn."""
    return sorted(cases, key=lambda case: case.visit.task == "copy")


@dataclass(frozen=True, eq=False)
class CommandAndCopy:
    command: Case
    copy: Case

    @classmethod
    def among(cls, cases: Sequence[Case]) -> "CommandAndCopy | None":
        """If the cases are one of each task."""
        by_task = {case.visit.task: case for case in cases}
        return cls(by_task["command"], by_task["copy"]) if len(cases) == len(by_task) == 2 else None

    @classmethod
    def joined(cls, command: Case, copy: Case) -> "CommandAndCopy":
        """Each is given its task, and the details that only the other has. That may take a signature back."""
        if len({command.visit.patient, copy.visit.patient} - {""}) > 1:
            raise InputError(
                f'The two clocks have different patient references, "{command.visit.patient_reference}" and '
                f'"{copy.visit.patient_reference}", so they cannot be one visit.'
            )
        if len({command.visit.date, copy.visit.date} - {None}) > 1:
            raise InputError(
                f"The two clocks have different dates, {command.visit.date} and {copy.visit.date}, so they cannot be "
                "one visit."
            )
        return cls(
            command.with_visit(replace(command.visit.filled_from(copy.visit), task="command")),
            copy.with_visit(replace(copy.visit.filled_from(command.visit), task="copy")),
        )

    @property
    def changes(self) -> FaultChanges | None:
        """None unless both were drawn, and read and scored in the same way."""
        if self.command.reading.no_attempt or self.copy.reading.no_attempt:
            return None
        if self.command.settings != self.copy.settings or self._has_overridden_faults:
            return None
        return fault_changes(self.command.stated, self.copy.stated)

    @property
    def _has_overridden_faults(self) -> bool:
        return bool(self.command.overridden_faults or self.copy.overridden_faults)

    @property
    def comparison(self) -> str:
        """What the copy mended, in a sentence."""
        if self.copy.reading.no_attempt:
            return "The patient made no attempt at the copy, so the two are not compared."
        if self.command.reading.no_attempt:
            return "The patient made no attempt at the command, so the two are not compared."
        if self._has_overridden_faults:
            return "An override set faults aside, so the two are not compared."
        changes = self.changes
        if changes is None:
            return NOT_COMPARED
        cases = self.command, self.copy
        unsure = any(case.needs_review or case.overridden for case in cases)
        sentence = copy_in_words(changes, comparable(self.command.faults), unsure)
        if any(fault.own_words for case in cases for fault in case.faults):
            return f"{sentence.removesuffix('.')}, leaving aside the faults in the clinician's own words."
        return sentence
