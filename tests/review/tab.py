"""A tab for tests, with a stand-in for the readers. A drawing is a number, which its case's picture shows."""

from contextlib import nullcontext
from functools import partial

import numpy as np

from cdt_core.case import case_file
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import BlankError
from cdt_core.io.document import Document
from cdt_core.reading.page.sheet import Sheet
from cdt_core.reading.reader import ReadSheet
from cdt_core.records.kinds import CASE_FILE
from cdt_core.review import filing, load, pad
from cdt_core.review.sources import Source
from cdt_core.review.workspace import Workspace
from tests.clocks import reading
from tests.review.making import GOOD, WRONG_HAND, recording

PAPER = 255


class StandInReader:
    """An even drawing scores 1, and an odd one 3. On the pad, a drawing's number is the height of its first line."""

    def __init__(self, name):
        self.name, self.weights, self.advisers = name, {}, ()

    def find_sheets(self, drawing):
        if drawing.image is None:
            numbers = [round(stroke.times_ms[-1]) for stroke in drawing.strokes[:1]]
        else:
            numbers = [number for number in dict.fromkeys(drawing.image[0]) if number != PAPER]
        if not numbers:
            raise BlankError("The page is blank.")
        return [Sheet(np.full((SHEET_SIZE, SHEET_SIZE), number, np.uint8)) for number in numbers]

    def read(self, sheet, may_turn=True):
        hands = WRONG_HAND if sheet.picture[0, 0] % 2 else GOOD
        return ReadSheet(sheet, reading(hands=hands, reader=self.name), None)


def number_of(case):
    return int(case.picture[0, 0])


def source_with(*pages, kind="file"):
    """Each page is the numbers of its drawings, from left to right."""
    pictures = [np.tile(np.repeat(np.uint8(numbers or [PAPER]), 50), (50, 1)) for numbers in pages]
    return Source("scans", kind, Document(len(pages), lambda index: Drawing(image=pictures[index])))


class Tab(Workspace):
    """Each of its own methods is one press, after which the page is drawn and any notice has been seen."""

    def __init__(self):
        super().__init__(lambda name: nullcontext(StandInReader(name)))

    def press(self, *actions):
        """Several arrive together, as when the server is busy."""
        self.drop_seen_notices()
        self.to_do += actions
        self.catch_up()
        for notice in filter(None, (self.complaint, self.news)):
            notice.seen = True

    def use(self, function, *arguments):
        self.press(partial(function, self, *arguments))

    def command(self, *steps):
        for step in steps:
            self.press(partial(self.do, step(self.encounter)))

    def open(self, *pages, kind="file"):
        self.use(Workspace.new_clock, partial(load.turn_to, self, source_with(*pages, kind=kind), 1))
        return self

    def turn_to(self, number):
        self.use(load.turn_to, self.page.source, number)

    def draw(self, *heights, sheet="command", done=False):
        self.use(pad.take_recording, self.encounter.id, pad.name_of(self, sheet), recording(*heights), done)

    def ask_for(self, suffix=CASE_FILE):
        self.use(filing.download, self.encounter.id, self.case_id, self.encounter.revision, suffix)

    def save(self):
        """The cases of the file that arrives."""
        self.ask_for()
        [(delivery_id, delivery)] = self.deliveries.items()
        self.use(Workspace.hear_of_delivery, delivery_id, True)
        return case_file.load(delivery.data)

    def asked(self):
        return ", ".join(map(str, self.question.losses())) if self.question else ""

    def reply(self, discard):
        self.use(Workspace.answer, self.question, discard)
