"""Every step from a drawing to its score, each a picture with a caption."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2

from cdt_core.case.case import Case
from cdt_core.clock.elements import Point
from cdt_core.drawing.drawing import Pixels
from cdt_core.figures import overlays
from cdt_core.figures.canvas import VERMILION, Canvas
from cdt_core.reading.evidence import ClassicalEvidence, NeuralEvidence, PolarView
from cdt_core.wording import steps as captions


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
    yield Step("Cleaned crop", captions.crop_caption(reading), picture)
    if isinstance(evidence, NeuralEvidence):
        legend = "Green is the face, blue numerals, orange hands, light blue ticks and spokes, and pink anything else."
        yield Step("Ink by part", legend, overlays.ink_by_part(picture, evidence.parts))
    yield Step("Face", captions.face_caption(reading), overlays.face(picture, reading))
    if isinstance(evidence, ClassicalEvidence):
        yield from _classical_steps(evidence)
    machine = case.machine_reading
    yield Step("Numerals by shape", captions.shape_caption(machine), overlays.numerals(picture, machine, by_shape=True))
    yield Step(
        "Numerals after position correction",
        captions.position_caption(machine),
        overlays.numerals(picture, machine, by_shape=False),
    )
    if case.corrections:
        yield Step(
            "After the corrections", "The reading as the clinician left it.", overlays.whole_reading(picture, reading)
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
    yield Step("Hands", captions.hands_caption(reading), overlays.hands(picture, reading))


def _classical_steps(evidence: ClassicalEvidence) -> Iterator[Step]:
    images = evidence.images
    yield Step("Cropped to the circle", "The first preprocessed image, for people to look at.", images.cropped)
    yield Step("Thickened lines", "The second, in which the hands are sought.", 255 - images.thickened)
    yield Step("Gaps filled", "The third, blurred so that each digit is one contour.", 255 - images.gaps_filled)
    canvas = Canvas(images.cropped, 0.45)
    for box in evidence.rejected:
        canvas.box(Point(*box.centre), box.width + 4, box.height + 4, VERMILION)
    caption = captions.rejections_caption(box.rejection for box in evidence.rejected if box.rejection)
    yield Step("Rejected marks", caption, canvas.pixels)


def _polar(polar: PolarView) -> Pixels:
    height, width = polar.image.shape
    canvas = Canvas(cv2.resize(255 - polar.image, (2 * height, 2 * height)), 0.3)
    for x0, y0, x1, y1 in polar.lines.tolist():
        canvas.line(Point(2 * x0 * height / width, 2 * y0), Point(2 * x1 * height / width, 2 * y1), VERMILION)
    return canvas.pixels
