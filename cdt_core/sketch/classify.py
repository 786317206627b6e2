"""Which of the 18 classes a sketch is. This says nothing of impairment."""

from dataclasses import dataclass, replace
from pathlib import Path

import torch

from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import BlankError
from cdt_core.reading.page.find import find_sheets
from cdt_core.reading.page.finder_network import load_finder
from cdt_core.reading.page.places import ClockFinder
from cdt_core.resources import weights_hash
from cdt_core.sketch.classes import CLASSES, FUSIONS, Classification, check_fusion
from cdt_core.sketch.networks import SketchModels, StageNetwork
from cdt_core.sketch.scan import stage_picture, whole_drawing
from cdt_core.sketch.staged import StagedSketch, stage
from cdt_core.weights import load_network


@dataclass(frozen=True, eq=False)
class SketchClassifier:
    """Holds its networks, and may be shared between threads. `weights` is the hash of their file."""

    networks: SketchModels
    finder: ClockFinder
    weights: str

    @classmethod
    def load(cls, models: Path | None = None) -> "SketchClassifier":
        return cls(load_network(SketchModels, "sketch", models), load_finder(models), weights_hash("sketch", models))

    def stage(self, drawing: Drawing) -> StagedSketch:
        """Strokes give five stages, and an image one.

        An image is cropped only to a clock. The finder may take part of a house or an eye for one, so the crop must
        be more surely a clock than the whole image is anything else.
        """
        if drawing.image is None:
            return stage(drawing)
        whole = stage_picture(whole_drawing(drawing.image))
        try:
            first, *others = find_sheets(drawing, self.finder)
        except BlankError:
            return whole  # A ladder may pass for ruling, and a fence for print.
        note = f"The page has {len(others) + 1} clocks, and only the first was used." if others else ""
        crop = replace(stage_picture(first.picture), note=note)
        as_a_whole, as_a_crop = self.classify(whole), self.classify(crop)
        rival = max(chance for name, chance in as_a_whole.probabilities.items() if name != "clock")
        return crop if as_a_crop.label == "clock" and as_a_crop.probabilities["clock"] > rival else whole

    def stage_networks(self, sketch: StagedSketch) -> list[StageNetwork]:
        """The network for each of the sketch's stages."""
        if sketch.basis == "scan":
            return [self.networks.scan]
        return [network for network in self.networks.stages if isinstance(network, StageNetwork)]

    def classify(self, sketch: StagedSketch, fusion: str = "weighted") -> Classification:
        check_fusion(fusion)
        return self.classify_by_each(sketch, (fusion,))[fusion]

    @torch.inference_mode()
    def classify_by_each(
        self, sketch: StagedSketch, fusions: tuple[str, ...] = tuple(FUSIONS)
    ) -> dict[str, Classification]:
        """By fusion. The stage networks run once for them all."""
        images, features = torch.from_numpy(sketch.images)[None], torch.from_numpy(sketch.features)[None]
        if sketch.basis == "scan":
            logits = self.networks.scan(images, features[:, 0])
            return dict.fromkeys(fusions, _classification("scan", logits[0], logits))
        logits = self.networks.stage_logits(images, features)
        return {
            fusion: _classification(fusion, self.networks.fuse(fusion, logits, images, features)[0], logits[0])
            for fusion in fusions
        }


def _classification(fusion: str, logits: torch.Tensor, stage_logits: torch.Tensor) -> Classification:
    by_stage = tuple(map(_by_class, stage_logits.softmax(dim=1)))
    return Classification(fusion, _by_class(logits.softmax(dim=0)), by_stage, _by_class(logits))


def _by_class(values: torch.Tensor) -> dict[str, float]:
    return dict(zip(CLASSES, values.tolist(), strict=True))
