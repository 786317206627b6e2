"""Which of the 18 classes a sketch is. This says nothing of impairment."""

from dataclasses import dataclass
from pathlib import Path

import torch

from cdt_core.errors import InputError
from cdt_core.temporal.classes import CLASSES, FUSIONS
from cdt_core.temporal.networks import SketchModels, StageNetwork
from cdt_core.temporal.sketch import StagedSketch
from cdt_core.weights import load_network


@dataclass(frozen=True)
class Classification:
    """`fusion` is "scan" for an image, which has one stage and nothing to fuse."""

    fusion: str
    probabilities: dict[str, float]
    by_stage: tuple[dict[str, float], ...]

    @property
    def label(self) -> str:
        return top_classes(self.probabilities, 1)[0][0]


def top_classes(probabilities: dict[str, float], count: int) -> list[tuple[str, float]]:
    return sorted(probabilities.items(), key=lambda item: -item[1])[:count]


def class_index(name: str) -> int:
    if name not in CLASSES:
        raise InputError(f'There is no class "{name}". Choose from {", ".join(CLASSES)}.')
    return CLASSES.index(name)


def stage_networks(sketch: StagedSketch, models: Path | None = None) -> list[StageNetwork]:
    """The network for each of the sketch's stages."""
    loaded = load_network(SketchModels, "sketch", models)
    return [loaded.scan] if sketch.basis == "scan" else [net for net in loaded.stages if isinstance(net, StageNetwork)]


@torch.inference_mode()
def classify(sketch: StagedSketch, fusion: str = "weighted", models: Path | None = None) -> Classification:
    if fusion not in FUSIONS:
        raise InputError(f'There is no fusion "{fusion}". Choose from {", ".join(FUSIONS)}.')
    loaded = load_network(SketchModels, "sketch", models)
    images, features = torch.from_numpy(sketch.images)[None], torch.from_numpy(sketch.features)[None]
    if sketch.basis == "scan":
        fused = loaded.scan(images, features[:, 0])
        stages, fusion = fused[:, None], "scan"
    else:
        stages = loaded.stage_logits(images, features)
        fused = loaded.fuse(fusion, stages, images, features)
    return Classification(fusion, _named(fused[0]), tuple(map(_named, stages[0])))


def _named(logits: torch.Tensor) -> dict[str, float]:
    return dict(zip(CLASSES, logits.softmax(dim=0).tolist(), strict=True))
