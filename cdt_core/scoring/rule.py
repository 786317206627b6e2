"""What one rule of the rubric concludes."""

from collections.abc import Iterable
from dataclasses import dataclass

from cdt_core.clock.assessment import Criterion, Outcome
from cdt_core.clock.reading import Concern


@dataclass(frozen=True)
class Ruling:
    """`level` is the best score still possible, or None if the rule had nothing to measure."""

    name: str
    level: int | None
    detail: str
    close_call: Concern | None = None

    @property
    def criterion(self) -> Criterion:
        outcomes: dict[int | None, Outcome] = {None: "not_applicable", 1: "met", 2: "minor"}
        return Criterion(self.name, outcomes.get(self.level, "failed"), self.detail)


def listed(values: Iterable[int]) -> str:
    words = [str(value) for value in values]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def place_in_words(place: float) -> str:
    nearest = round(place) % 12 or 12
    if abs(place - round(place)) <= 0.25:
        return f"at the {nearest}"
    return f"between the {int(place) % 12 or 12} and the {int(place) % 12 + 1}"
