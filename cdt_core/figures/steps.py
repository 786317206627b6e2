"""The four stages of Suermann et al., Figure 1, each with the steps that lead through it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from cdt_core.case.case import Case
from cdt_core.drawing.drawing import Pixels
from cdt_core.figures import classical_steps, overlays
from cdt_core.figures.canvas import thumbnail
from cdt_core.figures.marked_clock import marked_pixels
from cdt_core.reading.evidence import ClassicalEvidence, NeuralEvidence
from cdt_core.wording import steps as captions


class Stage(StrEnum):
    PREPROCESSING = auto()
    DIGIT_RECOGNITION = auto()
    HAND_RECOGNITION = auto()
    SCORING = auto()

    @property
    def heading(self) -> str:
        return self.replace("_", " ").capitalize()


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    caption: str
    picture: Pixels


def overview(case: Case, side_px: int) -> dict[Stage, Step]:
    """Each stage's result: one thumbnail and one line."""
    picture, reading = case.picture, case.reading
    results = {
        Stage.PREPROCESSING: (captions.face_outcome(reading), overlays.face_outline(picture, reading)),
        Stage.DIGIT_RECOGNITION: (captions.numerals_outcome(reading), overlays.numeral_patches(picture, reading)),
        Stage.HAND_RECOGNITION: (captions.hands_outcome(reading), overlays.bold_hands(picture, reading)),
        Stage.SCORING: (captions.scoring_outcome(case.assessment), marked_pixels(case, side_px)),
    }
    return {stage: Step(stage.heading, line, thumbnail(drawn, side_px)) for stage, (line, drawn) in results.items()}


def steps_of(stage: Stage, case: Case, original: Pixels | None = None) -> Iterator[Step]:
    """A reopened case may have no evidence, and then shows only the steps that follow from its reading."""
    match stage:
        case Stage.PREPROCESSING:
            return _preprocessing(case, original)
        case Stage.DIGIT_RECOGNITION:
            return _digit_recognition(case)
        case Stage.HAND_RECOGNITION:
            return _hand_recognition(case)
        case Stage.SCORING:
            return _scoring(case)


def _preprocessing(case: Case, original: Pixels | None) -> Iterator[Step]:
    picture, reading, evidence = case.picture, case.reading, case.evidence
    if original is not None:
        yield Step("Original", "The whole page, before it was cropped or cleaned.", original)
    yield Step("Cleaned crop", captions.crop_caption(reading), picture)
    if isinstance(evidence, NeuralEvidence):
        legend = "Green is the face, blue numerals, violet hands, light blue ticks and spokes, and pink anything else."
        yield Step("Ink by part", legend, overlays.ink_by_part(picture, evidence.parts))
    yield Step("Face", captions.face_caption(reading), overlays.face(picture, reading))
    if isinstance(evidence, ClassicalEvidence):
        images = evidence.images
        yield Step("Cropped to the circle", "The first preprocessed image, for people to look at.", images.cropped)
        yield Step("Thickened lines", "The second, in which the hands are sought.", 255 - images.thickened)
        yield Step("Gaps filled", "The third, blurred so that each digit is one contour.", 255 - images.gaps_filled)


def _digit_recognition(case: Case) -> Iterator[Step]:
    picture, machine, evidence = case.picture, case.machine_reading, case.evidence
    if isinstance(evidence, ClassicalEvidence):
        reasons = captions.rejections_caption(box.rejection for box in evidence.rejected if box.rejection)
        yield Step("Rejected marks", reasons, classical_steps.rejected_marks(evidence))
        crops = "Each remaining contour as the network sees it, at 28 pixels, with its digit and confidence."
        yield Step("Digit crops", crops, classical_steps.digit_crops(evidence))
        joined = captions.joining_caption([box.number for box in evidence.numbers])
        yield Step("Joining 10 to 12", joined, classical_steps.joined_digits(evidence))
    else:
        by_shape = overlays.numerals(picture, machine, by_shape=True)
        yield Step("Numerals by shape", captions.shape_caption(machine), by_shape)
    corrected = overlays.numerals(picture, machine, by_shape=False)
    yield Step("Numerals after position correction", captions.position_caption(machine), corrected)
    if case.corrections:
        reviewed = overlays.whole_reading(picture, case.reading)
        yield Step("After the corrections", "The reading as the clinician left it.", reviewed)


def _hand_recognition(case: Case) -> Iterator[Step]:
    if isinstance(case.evidence, ClassicalEvidence):
        polar = case.evidence.polar
        unrolled = "Unrolled from 12 at the top, with the centre on the left. Hands become level lines, here violet."
        yield Step("Polar view", unrolled, classical_steps.polar_lines(polar))
        centroids = captions.centroids_caption(polar.centroids_deg)
        yield Step("k-means centroids", centroids, classical_steps.polar_centroids(polar))
    yield Step("Hands", captions.hands_caption(case.reading), overlays.hands(case.picture, case.reading))


def _scoring(case: Case) -> Iterator[Step]:
    """The rubric's own picture is the clock with its faults, which is shown above the stages."""
    picture, reading = case.picture, case.reading
    if case.settings.scheme != "suermann":
        return
    yield Step("Position boxes", "Whether each numeral lies in its box.", overlays.position_boxes(picture, reading))
    spacing = "Blue joins the outermost numerals. Green joins each to its two nearest, and is even on a good dial."
    yield Step("Symmetry and spacing", spacing, overlays.symmetry_and_spacing(picture, reading))
    references = "Blue runs from the centre to the two numerals of the time. Each hand's angle from it is graded."
    yield Step("Reference lines", references, overlays.reference_lines(picture, reading, case.settings.time))
