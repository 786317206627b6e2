"""Reading a sheet with either reader, the right way up."""

from dataclasses import dataclass, replace
from pathlib import Path

from cdt_core.clock.elements import turn_between
from cdt_core.clock.reading import Concern, Reading
from cdt_core.errors import InputError
from cdt_core.reading.classical.reader import ClassicalEvidence, read_classical
from cdt_core.reading.neural.reader import NeuralEvidence, look, read_neural
from cdt_core.reading.neural.tuning import Tuning
from cdt_core.reading.page.sheet import Sheet

Evidence = NeuralEvidence | ClassicalEvidence

# In numerals read surely and upright: enough to ask no more, and the gain that justifies a turn.
_PLAINLY_UPRIGHT, _GAIN_TO_TURN = 8.5, 2.0
_HOW_IT_LAY = {1: "on its side", 2: "upside down", 3: "on its side"}


@dataclass(frozen=True, eq=False)
class ReadSheet:
    """The reading's coordinates are those of `sheet`, which may have been turned."""

    sheet: Sheet
    reading: Reading
    evidence: Evidence


def read_sheet(sheet: Sheet, reader: str = "neural", models: Path | None = None, may_turn: bool = True) -> ReadSheet:
    if reader == "neural":
        read = _read_upright(sheet, models, may_turn)
    elif reader == "classical":
        sheet = _turned(sheet, sheet.print_turns or 0) if may_turn else sheet
        read = ReadSheet(sheet, *read_classical(sheet.picture, models))
    else:
        raise InputError(f'There is no reader "{reader}". Choose neural or classical.')
    cautions = (*(replace(one, of_the_page=True) for one in read.sheet.cautions), *read.reading.cautions)
    return replace(read, reading=replace(read.reading, cautions=cautions, notes=read.sheet.notes))


def _read_upright(sheet: Sheet, models: Path | None, may_turn: bool) -> ReadSheet:
    reading, evidence = read_neural(sheet.picture, models)
    as_given = ReadSheet(sheet, reading, evidence)
    # Numerals written round the rim lie every way up, but their places still show that 12 is at the top.
    in_place = sum(
        abs(turn_between(reading.face.hour_of(n.centre), n.value_by_shape, 12)) <= 1
        for n in reading.numerals
        if n.value_by_shape
    )
    if not may_turn or (max(evidence.upright_numerals, in_place) >= _PLAINLY_UPRIGHT and not sheet.print_turns):
        return as_given
    tries = {
        turns: look(sheet.turned_back(turns).picture, models, Tuning(), closely=False)[1].upright_numerals
        for turns in range(4)
    }
    best = max(tries, key=lambda turns: tries[turns])
    if tries[best] < tries[sheet.print_turns or 0] + _GAIN_TO_TURN:
        best = sheet.print_turns or 0
    elif sheet.print_turns == 0:
        askew = Concern(f"The page is upright, but the dial is drawn {_HOW_IT_LAY[best]}, so numerals may be misread.")
        return replace(as_given, sheet=replace(sheet, cautions=(*sheet.cautions, askew)))
    turned = _turned(sheet, best)
    return ReadSheet(turned, *read_neural(turned.picture, models)) if best else as_given


def _turned(sheet: Sheet, turns: int) -> Sheet:
    if not turns:
        return sheet
    note = f"The page was {_HOW_IT_LAY[turns]}, and was turned upright."
    unsure = Concern(
        f"The page was turned upright by its numerals alone. The dial may have been drawn {_HOW_IT_LAY[turns]}."
    )
    cautions = sheet.cautions + (unsure,) * (turns != sheet.print_turns)
    return replace(sheet.turned_back(turns), notes=(*sheet.notes, note), cautions=cautions)
