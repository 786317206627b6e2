"""Encounters for tests, from readings built by hand. No network runs."""

import datetime
from dataclasses import replace

import numpy as np

from cdt_core.case.case import Case, Origin, Settings
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.review import commands, unsaved
from cdt_core.review.apply import apply
from cdt_core.review.encounter import Details, Encounter, HeldCase
from cdt_core.review.refusals import Refusal
from cdt_core.review.sources import Page, Source
from tests.clocks import reading

DAY = datetime.date(2025, 3, 4)
GOOD, WRONG_HAND = (11, 2), (11, 10)
_PICTURE = np.full((SHEET_SIZE, SHEET_SIZE), 255, np.uint8)


def case_with(hands=GOOD, settings=None):
    """It scores 1, or 3 with the wrong hand."""
    settings = settings or Settings()
    read = reading(hands=hands, reader=settings.reader)
    assessment = settings.assess(read)
    return Case(Origin("test"), _PICTURE, None, settings, read, assessment, assessment, None, {})


def held_with(hands=GOOD, kind="file"):
    return HeldCase(case_with(hands), Page(Source("test", kind)))


def done(encounter, *steps):
    """Each step is a function from the encounter to a command, which must not be refused."""
    for step in steps:
        encounter = apply(encounter, step(encounter))
        assert not isinstance(encounter, Refusal), str(encounter)
    return encounter


def encounter_with(*hands, date=DAY):
    """Of one clock, or of a command and its copy."""
    first, *others = map(held_with, hands or [GOOD])
    encounter = done(Encounter(details=Details(date=date)), lambda now: commands.AddCase(now.id, first))
    for copy in others:
        encounter = apply(encounter, commands.AddCopy(encounter.id, copy))
    return encounter


def on_case(kind, *arguments, index=0):
    return lambda now: kind(now.id, now.cases[index].id, *arguments)


def typing(index=0, **fields):
    def command(now):
        held = now.cases[index]
        own = {name: value for name, value in fields.items() if hasattr(held.details, name)}
        shared = {name: value for name, value in fields.items() if name not in own}
        return commands.SetDetails(
            now.id, held.id, replace(now.details_of(held), **shared), replace(held.details, **own)
        )

    return command


def signing(by="A. Nurse", index=0):
    def command(now):
        held = now.cases[index]
        seen = held.case.settings.time, now.details_of(held), held.details, held.standing_override
        return commands.Sign(now.id, held.id, by, now.revision, *seen)

    return command


def setting(**changes):
    def command(now):
        settings = replace(now.settings, **changes)
        return commands.ChangeSettings(now.id, settings, {held.id: case_with(settings=settings) for held in now.cases})

    return command


def requesting(index=0, whole_visit=True):
    return lambda now: commands.RequestRecord(now.id, now.cases[index].id, now.revision, whole_visit)


def saving(now):
    return commands.MarkSaved(now.id, unsaved.work_for_a_case_file(now))


def recording(*heights, day=DAY):
    """A line across the pad at each height. It takes that many milliseconds to draw."""
    strokes = [
        {"device": "mouse", "points": [[100, y, 1000 * number, 0.5], [500, y, 1000 * number + y, 0.5]]}
        for number, y in enumerate(heights)
    ]
    return {"strokes": strokes, "circleRadius": 240, "day": str(day), "discarded": 0}


def unsaved_kinds(encounter):
    return [piece.kind for piece in unsaved.unsaved_pieces(encounter)]
