"""What a sanity check is to cover."""

from dataclasses import dataclass

from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.explain.catalogue import METHODS, SaliencySettings


@dataclass(frozen=True)
class SanityPlan:
    """Sketches take turns through `seeds` randomisations. With fewer sketches than seeds, they are repeated."""

    methods: tuple[str, ...] = tuple(METHODS)
    stages: tuple[int, ...] = STAGE_PERCENTS
    orders: tuple[str, ...] = ("first",)
    seeds: int = 1
    saliency: SaliencySettings = SaliencySettings()
