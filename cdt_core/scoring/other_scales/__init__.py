"""Five other scales, from the same measures. All are unofficial, and on each higher is better."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.clock.codes import CriterionCode, FaultCode
from cdt_core.clock.measures import Measures
from cdt_core.scoring.judged import Judged
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.other_scales import ace3, mini_cog, moca, rouleau, sunderland
from cdt_core.scoring.other_scales.judged_traits import judged_traits
from cdt_core.scoring.other_scales.traits import Traits, traits_of

# A clinician's word on one of these does not say which trait of the clock is otherwise.
_WITHOUT_TRAITS = (
    FaultCode.IN_OWN_WORDS,
    CriterionCode.NUMERALS_IN_THEIR_BOX,
    CriterionCode.VERTICAL_SYMMETRY,
    CriterionCode.HORIZONTAL_SYMMETRY,
    CriterionCode.EVEN_SPACING,
)


def other_scales(measures: Measures, limits: Limits) -> tuple[ScaleItem, ...]:
    """The items of all five."""
    return _items(traits_of(measures, limits))


def other_scales_as_judged(measures: Measures, limits: Limits, judged: Judged) -> list[tuple[ScaleItem, ...]]:
    """Their items for each way that the clock could be, given the clinician's list of faults."""
    read = traits_of(measures, limits)
    is_said_to_be_no_clock = any(fault.added and fault.code == FaultCode.NOT_A_CLOCK for fault in judged.faults)
    if is_said_to_be_no_clock or judged.touches(*_WITHOUT_TRAITS):
        return [tuple(item.left_out_for("judgement") for item in _items(read))]
    return list(map(_items, judged_traits(read, judged)))


def _items(traits: Traits) -> tuple[ScaleItem, ...]:
    return tuple(item for scale in (mini_cog, moca, ace3, rouleau, sunderland) for item in scale.items(traits))
