"""Five other scales, from the same measures. All are unofficial, and on each higher is better."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.clock.measures import Measures
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.other_scales import ace3, mini_cog, moca, rouleau, sunderland
from cdt_core.scoring.other_scales.traits import traits_of


def other_scales(measures: Measures, limits: Limits) -> tuple[ScaleItem, ...]:
    traits = traits_of(measures, limits)
    return tuple(item for scale in (mini_cog, moca, ace3, rouleau, sunderland) for item in scale.items(traits))
