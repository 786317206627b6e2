"""What the copy of a model clock mended."""

from collections.abc import Iterable

from cdt_core.clock.statements import Fault
from cdt_core.scoring.changes import FaultChanges
from cdt_core.wording.faults import fault_kind
from cdt_core.wording.phrases import listed

NOT_COMPARED = "The two clocks were read or scored in different ways, so their faults are not compared."


def copy_in_words(changes: FaultChanges, command_had_faults: bool, unsure: bool) -> str:
    """`unsure` if either clock needs review or was overridden, so that its faults are the machine's word alone."""
    clauses = []
    if command_had_faults:
        clauses.append(f"mended {_kinds(changes.gone) or 'nothing'}")
    if changes.kept:
        clauses.append(f"still has {_kinds(changes.kept)}")
    if changes.added:
        clauses.append(f"{'also has' if changes.kept else 'has'} {_kinds(changes.added)}")
    subject = "As the machine read them, the copy" if unsure else "The copy"
    return f"{subject} {'; it '.join(clauses) or 'has no fault, like the command clock'}."


def _kinds(faults: Iterable[Fault]) -> str:
    return listed(map(fault_kind, faults))
