"""What the copy of a model clock mended."""

from collections.abc import Iterable, Sequence

from cdt_core.clock.statements import Fault
from cdt_core.scoring.changes import FaultChanges
from cdt_core.wording.faults import fault_kind
from cdt_core.wording.phrases import listed

NOT_COMPARED = "The two clocks were read or scored in different ways, so their faults are not compared."


def copy_in_words(changes: FaultChanges, command_faults: Sequence[Fault], unsure: bool) -> str:
    """`unsure` if either clock needs review or was overridden, so that its faults are the machine's word alone."""
    clauses = []
    if changes.gone:
        clauses.append(f"mended {_kinds(changes.gone)}")
    elif command_faults and all(fault.sure for fault in command_faults) and not changes.unsure:
        clauses.append("mended nothing")
    if changes.kept:
        clauses.append(f"still has {_kinds(changes.kept)}")
    if changes.added:
        clauses.append(f"{'also has' if changes.kept else 'has'} {_kinds(changes.added)}")
    if changes.unsure:
        clauses.append(f"may have {_kinds(changes.unsure)}, which could not be read for certain")
    if not clauses:
        clauses.append("has no fault" if command_faults else "has no fault, like the command clock")
    subject = "As the machine read them, the copy" if unsure else "The copy"
    return f"{subject} {'; it '.join(clauses)}."


def _kinds(faults: Iterable[Fault]) -> str:
    return listed(map(fault_kind, faults))
