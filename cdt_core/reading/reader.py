"""What every reader is. Nothing here needs torch: `load_models.py` builds the readers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Protocol

from cdt_core.clock.opinion import Consultation
from cdt_core.clock.reading import Reading
from cdt_core.drawing.drawing import Drawing, Pixels
from cdt_core.reading.evidence import Evidence, RawDetection
from cdt_core.reading.other_ink import other_ink_doubts
from cdt_core.reading.page.find import find_sheets
from cdt_core.reading.page.places import ClockFinder
from cdt_core.reading.page.sheet import Sheet
from cdt_core.reading.rim import closure_as_far_as_seen, is_printed, measure_rim


@dataclass(frozen=True, eq=False)
class ReadSheet:
    """The reading's coordinates are those of `sheet`, which may have been turned."""

    sheet: Sheet
    reading: Reading
    evidence: Evidence
    detected: RawDetection | None = None


class Adviser(Protocol):
    """A network that scores the same sheets directly. `scorers/` has them."""

    name: str

    def consult(self, picture: Pixels, detected: RawDetection | None = None) -> Consultation: ...


class Reader(ABC):
    """Holds its networks, and may be shared between threads. `weights` has the hash of each network's file."""

    name: ClassVar[str]
    finder: ClockFinder
    weights: dict[str, str]
    advisers: tuple[Adviser, ...]

    def find_sheets(self, drawing: Drawing) -> list[Sheet]:
        """One for each clock on the page."""
        return find_sheets(drawing, self.finder)

    def read(self, sheet: Sheet, may_turn: bool = True) -> ReadSheet:
        """What is on the sheet, together with what is known of its page."""
        read = self._read(sheet, may_turn)
        sheet, reading = read.sheet, read.reading
        kind = "printed" if is_printed(sheet, reading.face) else reading.face.kind
        face = replace(reading.face, kind=kind, closure=closure_as_far_as_seen(sheet, reading.face))
        reading = replace(reading, face=face)
        of_the_page = [replace(doubt, of_the_page=True) for doubt in sheet.doubts]
        reading = replace(
            reading,
            doubts=(*of_the_page, *reading.doubts, *other_ink_doubts(sheet, reading)),
            notes=sheet.notes,
            mm_per_pixel=sheet.mm_per_pixel,
            rim=measure_rim(sheet, reading),
        )
        return replace(read, reading=reading)

    @abstractmethod
    def _read(self, sheet: Sheet, may_turn: bool) -> ReadSheet: ...
