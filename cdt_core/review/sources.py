"""Where a clock came from: a file, a photo or the pad, and one page of it as it was read."""

import uuid
from dataclasses import dataclass, field
from typing import Literal

from cdt_core.case.case import Case
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Visit
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Pixels
from cdt_core.errors import InputError
from cdt_core.io.document import Document

SourceKind = Literal["pad", "camera", "file", "sample", "case", "cohort"]


@dataclass(frozen=True, eq=False)
class Source:
    """`document` is None for a case file, and for a file that could not be opened.

    `visit` is what the source itself tells of its clocks, such as the words that the patient was shown on the pad.
    A generated sample has a `time` of its own, and the name by which a link knows that `sample`.
    """

    name: str
    kind: SourceKind
    document: Document | None = None
    size_bytes: int = 0
    visit: Visit = Visit()
    time: ClockTime | None = None
    sample: str | None = None

    @property
    def pages(self) -> int:
        return self.document.pages if self.document else 1


@dataclass(frozen=True, eq=False)
class Page:
    """The clocks that were `found` on it, or the `error` that says why none was. `original` is a small picture."""

    source: Source
    number: int = 1
    adjustment: Adjustment = field(default_factory=Adjustment)
    original: Pixels | None = None
    found: tuple[Case, ...] = ()
    error: InputError | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex, init=False)

    def is_same_paper(self, other: "Page") -> bool:
        """However each was turned or cropped."""
        return self.source is other.source and self.number == other.number
