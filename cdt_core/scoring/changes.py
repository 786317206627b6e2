"""Which kinds of fault one clock has lost, kept or gained against another."""

from collections.abc import Iterable
from dataclasses import dataclass

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import FaultCode
from cdt_core.clock.statements import Fault


@dataclass(frozen=True)
class FaultChanges:
    """`gone` are sure faults of the first clock. `kept` and `added` together are all the sure ones of the second.

    `unsure` are the second's other kinds of fault.
    """

    gone: tuple[Fault, ...]
    kept: tuple[Fault, ...]
    added: tuple[Fault, ...]
    unsure: tuple[Fault, ...]


def fault_changes(before: Assessment, after: Assessment) -> FaultChanges:
    sure_before = {one.code: one for one in comparable(before.faults) if one.sure}
    sure_after = {one.code: one for one in comparable(after.faults) if one.sure}
    return FaultChanges(
        gone=tuple(fault for fault in sure_before.values() if is_free_of(fault, after)),
        kept=tuple(fault for code, fault in sure_after.items() if code in sure_before),
        added=tuple(fault for code, fault in sure_after.items() if code not in sure_before),
        unsure=tuple({one.code: one for one in comparable(after.faults) if one.code not in sure_after}.values()),
    )


def comparable(faults: Iterable[Fault]) -> list[Fault]:
    """Two faults in a clinician's own words have one code, and need not be of one kind."""
    return [fault for fault in faults if fault.code != FaultCode.IN_OWN_WORDS]


def is_free_of(fault: Fault, assessment: Assessment) -> bool:
    """Whether this clock was judged on that kind of fault, and lacks it even as a question.

    A clock with no hands has not mended a wrong minute hand, and what is no clock has mended nothing.
    """
    codes = {one.code for one in assessment.faults}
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
