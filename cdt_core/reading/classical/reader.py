"""The pipeline of Suermann et al., start to end."""

from dataclasses import dataclass, replace
from typing import ClassVar

from torch import nn

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.reading.classical.digits import digit_crop, find_digits, pair_up, to_numerals
from cdt_core.reading.classical.face import find_circle, preprocess
from cdt_core.reading.classical.hands import find_hands
from cdt_core.reading.evidence import ClassicalEvidence
from cdt_core.reading.page.places import ClockFinder
from cdt_core.reading.page.sheet import Sheet
from cdt_core.reading.reader import Adviser, Reader, ReadSheet


@dataclass(frozen=True, eq=False)
class ClassicalReader(Reader):
    name: ClassVar[str] = "classical"
    finder: ClockFinder
    digit_network: nn.Module
    weights: dict[str, str]
    advisers: tuple[Adviser, ...] = ()

    def _read(self, sheet: Sheet, may_turn: bool) -> ReadSheet:
        if may_turn:
            sheet = sheet.made_upright(sheet.print_turns or 0)
        face = find_circle(sheet.picture)
        images = preprocess(sheet.picture, face)
        digits, rejected = find_digits(images, self.digit_network)
        numbers = pair_up(digits)
        numerals = to_numerals(numbers, face)
        hands, polar = find_hands(images.thickened, face, first_id=len(numerals))
        reading = Reading(self.name, face, numerals, hands)
        if not reading.has_whole_dial or len(hands) != 2:
            reading = replace(reading, doubts=(Doubt(DoubtCode.CLASSICAL_INCOMPLETE),))
        crops = [digit_crop(images, digit) for digit in digits]
        return ReadSheet(sheet, reading, ClassicalEvidence(images, digits, crops, numbers, rejected, polar))
