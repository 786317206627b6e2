"""Every step from a drawing to its score, each a picture with a caption."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import cv2

from cdt_core.case.case import Case
from cdt_core.clock.elements import Point
from cdt_core.clock.reading import Reading
from cdt_core.drawing.drawing import Pixels
from cdt_core.figures import overlays
from cdt_core.figures.canvas import VERMILION, Canvas
from cdt_core.reading.classical.reader import ClassicalEvidence
from cdt_core.reading.neural.reader import NeuralEvidence
from cdt_core.scoring.rule import place_in_words

if TYPE_CHECKING:
    from cdt_core.reading.classical.hands import PolarView


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    caption: str
    picture: Pixels


def steps_of(case: Case, original: Pixels | None = None) -> Iterator[Step]:
    """A reopened case has no evidence, so it shows only the steps that follow from its reading."""
    picture, reading, evidence = case.picture, case.reading, case.evidence
    if original is not None:
        yield Step("Original", "The page as it arrived.", original)
    yield Step("Cleaned crop", " ".join(["The clock, cut out, with the paper made white.", *reading.notes]), picture)
    if isinstance(evidence, NeuralEvidence):
        legend = "Green is the face, blue numerals, orange hands, light blue ticks and spokes, and pink anything else."
        yield Step("Ink by part", legend, overlays.ink_by_part(picture, evidence.parts))
    yield Step("Face", _face_caption(reading), overlays.face(picture, reading))
    if isinstance(evidence, ClassicalEvidence):
        yield from _classical_steps(evidence)
    yield Step("Numerals by shape", _shape_caption(reading), overlays.numerals(picture, reading, by_shape=True))
    changed = [f"{n.value_by_shape or '?'} became {n.label}" for n in reading.numerals if n.overruled]
    outcome = (
        f"Place on the dial changed these: {', '.join(changed)}." if changed else "Place on the dial changed no value."
    )
    yield Step(
        "Numerals after position correction",
        f"{outcome} Orange marks a doubtful one.",
        overlays.numerals(picture, reading, by_shape=False),
    )
    used = "" if case.settings.scheme == "suermann" else " Only the paper's scheme gives points for this."
    yield Step(
        "Position boxes", f"Whether each numeral lies in its box.{used}", overlays.position_boxes(picture, reading)
    )
    spacing = "Blue joins the outermost numerals. Orange joins each to its two nearest, and is even on a good dial."
    yield Step("Symmetry and spacing", spacing, overlays.symmetry_and_spacing(picture, reading))
    if isinstance(evidence, ClassicalEvidence):
        polar = "Unrolled from 12 at the top, with the centre on the left. Hands become level lines, marked in orange."
        yield Step("Polar view", polar, _polar(evidence.polar))
    aims = [f"one points {place_in_words(reading.points_at(hand))}" for hand in reading.hands]
    caption = f"On the dial as drawn, {' and '.join(aims)}." if aims else "No hands were found."
    yield Step("Hands", caption, overlays.hands(picture, reading))


def _face_caption(reading: Reading) -> str:
    face = reading.face
    if face.kind == "absent":
        return "No face was found. The grey circle stands in for it."
    if reading.reader == "classical":
        return "The strongest circle of the Hough transform."
    return f"A {face.kind} face, {face.closure:.0%} closed. Its short axis is {face.aspect:.0%} of its long one."


def _shape_caption(reading: Reading) -> str:
    close = [
        f"{n.alternatives[0].value or '?'} or {n.alternatives[1].value or '?'} ({n.alternatives[1].probability:.0%})"
        for n in reading.clockwise()
        if len(n.alternatives) > 1 and n.alternatives[1].probability >= 0.05
    ]
    return "Each value and its confidence, from shape alone." + (f" Alternatives: {', '.join(close)}." if close else "")


def _classical_steps(evidence: ClassicalEvidence) -> Iterator[Step]:
    images = evidence.images
    yield Step("Cropped to the circle", "The first preprocessed image, for people to look at.", images.cropped)
    yield Step("Thickened lines", "The second, in which the hands are sought.", 255 - images.thickened)
    yield Step("Gaps filled", "The third, blurred so that each digit is one contour.", 255 - images.gaps_filled)
    canvas = Canvas(images.cropped, 0.45)
    for box in evidence.rejected:
        canvas.box(Point(box.x + box.width / 2, box.y + box.height / 2), box.width + 4, box.height + 4, VERMILION)
    reasons = [box.verdict for box in evidence.rejected]
    counted = ", ".join(f"{reasons.count(reason)} {reason}" for reason in dict.fromkeys(reasons)) or "none"
    yield Step("Rejected marks", f"Contours not taken as digits: {counted}.", canvas.pixels)


def _polar(polar: PolarView) -> Pixels:
    height, width = polar.image.shape
    canvas = Canvas(cv2.resize(255 - polar.image, (2 * height, 2 * height)), 0.3)
    for x0, y0, x1, y1 in polar.lines.tolist():
        canvas.line(Point(2 * x0 * height / width, 2 * y0), Point(2 * x1 * height / width, 2 * y1), VERMILION)
    return canvas.pixels
