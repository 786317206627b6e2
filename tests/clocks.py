"""Clocks for tests: readings built by hand, and generated drawings as files."""

import io
import json
import math
import zipfile
from dataclasses import replace
from functools import cache

import numpy as np
import pypdf
from PIL import Image

from cdt_core.case.case import Origin, Settings
from cdt_core.clock.elements import Face, Hand, Numeral, Point
from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Reading
from cdt_core.io.stroke_json import to_record
from cdt_core.load_models import load_reader
from cdt_core.pipeline import score_drawing
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.synth.clock import generate
from cdt_core.synth.plan import FAULTS, ClockPlan

FACE = Face(Point(400, 400), 300)
ALL = list(range(1, 13))


def at(place, reach=0.8, width=1.0):
    angle = math.radians(30 * place)
    return Point(400 + 300 * reach * width * math.sin(angle), 400 - 300 * reach / width * math.cos(angle))


def reading(values=range(1, 13), places=None, hands=(11, 2), reach=0.8, **fields):
    numerals = tuple(
        Numeral(i, v, at(p, reach), 50, 60) for i, (v, p) in enumerate(zip(values, places or values, strict=True))
    )
    arrows = tuple(Hand(100 + i, FACE.centre, at(place, 0.4 + 0.2 * i)) for i, place in enumerate(hands))
    return replace(Reading("neural", FACE, numerals, arrows), **fields)


def moved(shifts):
    """A good clock with these values moved clockwise by so many numerals, and its hands following them."""
    places = [value + shifts.get(value, 0) for value in ALL]
    return reading(ALL, places, hands=(places[10], places[1]))


def with_hub(drawn, hub):
    """With hands from `hub` that reach the 11 and the 2."""
    tips = {numeral.value: numeral.centre for numeral in drawn.numerals}
    return replace(drawn, hands=(Hand(100, hub, tips[11]), Hand(101, hub, tips[2])))


def criterion(assessment, code):
    [found] = [one for one in assessment.criteria if one.code == code]
    return found


def clock(fault="none", seed=0, **plan):
    return generate(FAULTS[fault][1](ClockPlan(**plan)), seed)


def first_shaft(tidy_clock):
    """The index of the stroke that follows the centre dot."""
    return [mark.part for mark in tidy_clock.marks].index(Part.HAND) + 1


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **options)
    return file.getvalue()


def png(fault="none", seed=0, size=512):
    return encoded(clock(fault, seed).image(size).image)


def stroke_file(fault="none", seed=0):
    return json.dumps(to_record(clock(fault, seed).strokes(seed))).encode()


def values_of(case):
    return sorted(numeral.value or 0 for numeral in case.reading.numerals)


def scored(drawing):
    [case] = score_drawing(drawing, Origin("test"), Settings(), load_reader())
    return case


@cache
def classifier():
    return SketchClassifier.load()


def codes(statements):
    return [statement.code for statement in statements]


def pdf_text(pdf):
    [page] = pypdf.PdfReader(io.BytesIO(pdf)).pages
    return " ".join(page.extract_text().split())


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive.getvalue()
