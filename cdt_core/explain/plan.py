"""What a check is to cover."""

from dataclasses import dataclass

from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import METHODS, ORDERS, SCORE_METHODS, SaliencySettings, check_methods


@dataclass(frozen=True)
class CheckPlan:
    """Sketches take turns through `seeds` randomisations. With fewer sketches than seeds, they are repeated."""

    methods: tuple[str, ...] = tuple(METHODS)
    stages: tuple[int, ...] = STAGE_PERCENTS
    orders: tuple[str, ...] = ("first",)
    seeds: int = 1
    saliency: SaliencySettings = SaliencySettings()

    def __post_init__(self) -> None:
        check_methods(self.methods, SCORE_METHODS)
        if not set(self.orders) <= set(ORDERS) or not set(self.stages) <= set(STAGE_PERCENTS) or self.seeds < 1:
            raise InputError("The order is first or last, a stage is 20, 40, 60, 80 or 100, and there must be a seed.")
