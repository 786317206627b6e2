"""A clock's sure faults in the field's own terms. They name what is drawn, and not its cause."""

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import FaultCode, FindingCode
from cdt_core.clock.statements import Fault
from cdt_core.wording.faults import fault_kind, side_in_words
from cdt_core.wording.phrases import listed

_PERSEVERATION = (FaultCode.REPEATED_NUMERALS, FaultCode.NUMERALS_BEYOND_TWELVE, FaultCode.REPEATED_CIRCLE)
_PLANNING = (FaultCode.UNEVEN_SPACING, FaultCode.EMPTY_SIDE, FaultCode.COUNTER_CLOCKWISE)


def error_types(assessment: Assessment) -> list[str]:
    """Each with the faults that show it. A minor fault earns no such name."""
    faults = [fault for fault in assessment.faults if fault.sure and not fault.minor]
    types = []
    for finding in assessment.findings:
        if finding.code == FindingCode.STIMULUS_BOUND_HAND and _among(faults, FaultCode.WRONG_MINUTE_HAND):
            types.append("stimulus-bound response (the minute hand on the numeral that was spoken)")
    if perseverated := _among(faults, *_PERSEVERATION):
        types.append(f"perseveration ({_kinds(perseverated)})")
    if ill_planned := _among(faults, *_PLANNING):
        types.append(f"spatial or planning deficit ({_kinds(ill_planned)})")
    for fault in _among(faults, FaultCode.EMPTY_SIDE):
        side = side_in_words(fault.number("middle_deg"), fault.number("arc_deg"))
        if side in ("left", "right"):
            types.append(f"neglect of the dial's {side} side, as the patient faces the page")
    return types


def _among(faults: list[Fault], *codes: FaultCode) -> list[Fault]:
    return [fault for fault in faults if fault.code in codes]


def _kinds(faults: list[Fault]) -> str:
    return listed(dict.fromkeys(map(fault_kind, faults)))
