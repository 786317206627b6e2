"""The results of a sanity check, and the stored ones that the page opens on."""

import csv
import io
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.files import write_atomically
from cdt_core.resources import SHIPPED_MODELS

LAYERS = ("conv1", "conv2", "conv3", "conv4", "dense1", "dense2", "dense3", "dense4")
_CURVES, _EXAMPLE = "sanity.json", "sanity_example.npz"


def layer_labels(order: str) -> tuple[str, ...]:
    return ("original", *(LAYERS if order == "first" else LAYERS[::-1]))


@dataclass(frozen=True)
class Curve:
    """One value a layer, None where undefined for every sketch.

    `spread` is the deviation over sketches, and `seed_spread` that of each randomisation seed's mean.
    `ceiling` is a smoothed method's agreement with itself under two noise seeds.
    """

    method: str
    stage: int
    order: str
    measure: str
    layers: list[str]
    correlation: list[float | None]
    spread: list[float | None]
    seed_spread: list[float | None]
    undefined: list[int]
    ceiling: float | None
    sketches: int


@dataclass(frozen=True, eq=False)
class SanityResult:
    """`example` shows one sketch: "input_<stage>" is its image, "<order>_<stage>_<method>" its maps by layer."""

    curves: list[Curve]
    settings: dict[str, Any]
    example: dict[str, Floats]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        rows = ",\n".join(json.dumps(asdict(curve), separators=(",", ":")) for curve in self.curves)
        write_atomically(
            folder / _CURVES, f'{{"settings":{json.dumps(self.settings)},"curves":[\n{rows}\n]}}\n'.encode()
        )
        # Each map is shown on its own scale, so eight bits are enough.
        peaks = {key: np.abs(maps).max(axis=(-2, -1), keepdims=True) for key, maps in self.example.items()}
        small = {
            key: np.rint(127 * maps / np.maximum(peaks[key], 1e-30)).astype(np.int8)
            for key, maps in self.example.items()
        }
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **small)
        write_atomically(folder / _EXAMPLE, file.getvalue())

    def to_csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text)
        by_layer = ("layers", "correlation", "spread", "seed_spread", "undefined")
        fixed = ("method", "stage", "order", "measure", "ceiling", "sketches")
        writer.writerow([*fixed, "layer", *by_layer[1:]])
        for curve in map(asdict, self.curves):
            writer.writerows(
                [*(curve[key] for key in fixed), *row] for row in zip(*(curve[key] for key in by_layer), strict=True)
            )
        return text.getvalue()


def stored_result(models: Path | None = None) -> SanityResult:
    """Its `settings["weights"]` says which weights it was made with."""
    folder = models if models and (models / _CURVES).is_file() else SHIPPED_MODELS
    stored = json.loads((folder / _CURVES).read_text())
    with np.load(folder / _EXAMPLE) as file:
        example = {key: file[key].astype(np.float32) / 127 for key in file}
    return SanityResult([Curve(**curve) for curve in stored["curves"]], stored["settings"], example)
