"""Which of the 18 classes a sketch is. This says nothing of impairment."""

from dataclasses import dataclass
from pathlib import Path

import torch

from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import InputError
from cdt_core.reading.load import load_finder
from cdt_core.reading.page.find import find_sheets
from cdt_core.reading.page.places import ClockFinder
from cdt_core.resources import weights_hash
from cdt_core.temporal.classes import CLASSES, FUSIONS, Classification
from cdt_core.temporal.networks import SketchModels, StageNetwork
from cdt_core.temporal.scan import stage_picture
from cdt_core.temporal.sketch import StagedSketch, stage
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
        """Strokes give five stages. An image gives one, of the first drawing on its page."""
        if drawing.image is None:
            return stage(drawing)
        return stage_picture(find_sheets(drawing, self.finder)[0].picture)

    def stage_networks(self, sketch: StagedSketch) -> list[StageNetwork]:
        """The network for each of the sketch's stages."""
        if sketch.basis == "scan":
            return [self.networks.scan]
        return [network for network in self.networks.stages if isinstance(network, StageNetwork)]

    def classify(self, sketch: StagedSketch, fusion: str = "weighted") -> Classification:
        if fusion not in FUSIONS:
            raise InputError(f'There is no fusion "{fusion}". Choose from {", ".join(FUSIONS)}.')
        return self.classify_by_each(sketch, (fusion,))[fusion]

    @torch.inference_mode()
    def classify_by_each(
        self, sketch: StagedSketch, fusions: tuple[str, ...] = tuple(FUSIONS)
    ) -> dict[str, Classification]:
        """By fusion. The stage networks run once for them all."""
        images, features = torch.from_numpy(sketch.images)[None], torch.from_numpy(sketch.features)[None]
        if sketch.basis == "scan":
            probabilities = _by_class(self.networks.scan(images, features[:, 0])[0])
            return dict.fromkeys(fusions, Classification("scan", probabilities, (probabilities,)))
        logits = self.networks.stage_logits(images, features)
        by_stage = tuple(map(_by_class, logits[0]))
        return {
            fusion: Classification(fusion, _by_class(self.networks.fuse(fusion, logits, images, features)[0]), by_stage)
            for fusion in fusions
        }


def _by_class(logits: torch.Tensor) -> dict[str, float]:
    return dict(zip(CLASSES, logits.softmax(dim=0).tolist(), strict=True))
