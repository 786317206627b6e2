"""The other scales, and a result's total on each. An item's code starts with its scale's."""

from collections.abc import Iterable
from dataclasses import dataclass

from cdt_core.clock.assessment import ScaleItem
from cdt_core.clock.time import ClockTime

USUAL_TIMES = {
    "mini_cog": ClockTime(11, 10),
    "moca": ClockTime(11, 10),
    "ace3": ClockTime(5, 10),
    "rouleau": ClockTime(11, 10),
    "sunderland": ClockTime(2, 45),
}
SHULMAN = "shulman"
# The scales that can lead a record, with the time that each asks for.
HEADLINE_TIMES = {SHULMAN: ClockTime(11, 10), **USUAL_TIMES}
# These give points for the circle, so the patient must draw it.
SCORE_THE_CIRCLE = ("moca", "ace3", "rouleau")


@dataclass(frozen=True)
class ScaleTotal:
    code: str
    items: tuple[ScaleItem, ...]

    @property
    def points(self) -> int | None:
        """None if any item cannot be scored."""
        scored = [item.points for item in self.items if item.points is not None]
        return sum(scored) if len(scored) == len(self.items) else None

    @property
    def points_range(self) -> tuple[int, int] | None:
        """The fewest and the most that its items could come to."""
        ranges = [item.points_range for item in self.items if item.points_range]
        if len(ranges) < len(self.items):
            return None
        return sum(fewest for fewest, _ in ranges), sum(most for _, most in ranges)

    @property
    def out_of(self) -> int:
        return sum(item.out_of for item in self.items)

    @property
    def usual_time(self) -> ClockTime:
        return USUAL_TIMES[self.code]


def totals(items: Iterable[ScaleItem]) -> list[ScaleTotal]:
    by_scale: dict[str, list[ScaleItem]] = {}
    for item in items:
        scale, _, _ = item.code.rpartition("_")
        by_scale.setdefault(scale, []).append(item)
    return [ScaleTotal(code, tuple(by_scale[code])) for code in USUAL_TIMES if code in by_scale]
