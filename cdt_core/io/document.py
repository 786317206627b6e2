"""What every loader returns."""

from collections.abc import Callable
from dataclasses import dataclass

from cdt_core.drawing.drawing import Drawing


@dataclass(frozen=True)
class Document:
    """`load(index)` decodes one page or record, counted from 0, so a long file is never in memory whole."""

    pages: int
    load: Callable[[int], Drawing]

    def followed_by(self, other: "Document") -> "Document":
        def load(index: int) -> Drawing:
            return self.load(index) if index < self.pages else other.load(index - self.pages)

        return Document(self.pages + other.pages, load)
