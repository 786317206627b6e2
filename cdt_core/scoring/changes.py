"""Which kinds of fault one clock has lost, kept or gained against another."""

from collections.abc import Sequence
from dataclasses import dataclass

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import FaultCode
from cdt_core.clock.statements import Fault


@dataclass(frozen=True)
class FaultChanges:
    """`gone` are the first clock's. `kept` and `added` together are all of the second's."""

    gone: tuple[Fault, ...]
    kept: tuple[Fault, ...]
    added: tuple[Fault, ...]


def fault_changes(faults_before: Sequence[Fault], after: Assessment, faults_after: Sequence[Fault]) -> FaultChanges:
    codes_before = {fault.code for fault in faults_before}
    return FaultChanges(
        gone=tuple(fault for fault in faults_before if is_free_of(fault, after, faults_after)),
        kept=tuple(fault for fault in faults_after if fault.code in codes_before),
        added=tuple(fault for fault in faults_after if fault.code not in codes_before),
    )


def is_free_of(fault: Fault, assessment: Assessment, faults: Sequence[Fault]) -> bool:
    """Whether this clock was judged on that kind of fault, and lacks it.

    A clock with no hands has not mended a wrong minute hand, and what is no clock has mended nothing.
    """
    codes = {one.code for one in faults}
    criterion = assessment.criterion(fault.criterion.code)
    if fault.code in codes or criterion is None or criterion.outcome == "not_applicable":
        return False
    if fault.code == FaultCode.NOT_A_CLOCK:
        return True
    if fault.code == FaultCode.EMPTY_SIDE and not assessment.reading_complete:
        return False
    # A criterion that is known by its sentence alone may have failed for any of its faults.
    known_apart = criterion.outcome == "met" or (criterion.code not in codes and fault.code != criterion.code)
    return known_apart and FaultCode.NOT_A_CLOCK not in codes
