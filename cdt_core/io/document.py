"""What every loader returns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from cdt_core.clock.statements import Note
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import UnreadableError


@dataclass(frozen=True)
class Document:
    """`load(index)` decodes one page or record, counted from 0, so a long file is never in memory whole."""

    pages: int
    load: Callable[[int], Drawing]

    def bounded(self) -> "Document":
        """One that refuses a page that it lacks. A loader of one page would give that page for any number."""

        def load(index: int) -> Drawing:
            if index not in range(self.pages):
                raise UnreadableError(f"There is no page {index + 1} in this file.")
            return self.load(index)

        return Document(self.pages, load)

    def noting(self, note: Note) -> "Document":
        """With this note on every page."""

        def load(index: int) -> Drawing:
            drawing = self.load(index)
            return replace(drawing, notes=(*drawing.notes, note))

        return Document(self.pages, load)
