"""The results of the three checks, and those that are stored for the sketch networks."""

import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy  # it loads `stats` on first use, which spares the dashboard half a second at its start

from cdt_core.drawing.drawing import Floats
from cdt_core.files import write_atomically
from cdt_core.resources import SHIPPED_MODELS

LAYERS = ("conv1", "conv2", "conv3", "conv4", "dense1", "dense2", "dense3", "dense4")
# The stage of a drawing that is done, which is the only one that a scorer sees.
FINISHED = 100
_CURVES, _EXAMPLE, _DELETION = "sanity.json", "sanity_example.npz", "deletion.json"


def layer_labels(order: str, layers: Sequence[str] = LAYERS) -> tuple[str, ...]:
    return ("original", *(layers if order == "first" else layers[::-1]))


def as_eight_bits(maps: Floats) -> np.ndarray:
    """From -127 to 127. Each map is shown on its own scale, so that is enough."""
    peaks = np.abs(maps).max(axis=(-2, -1), keepdims=True)
    return np.rint(127 * maps / np.maximum(peaks, 1e-30)).astype(np.int8)


@dataclass(frozen=True)
class Curve:
    """One value a layer, None where undefined for every sketch.

    `spread` is the deviation over sketches, and `seed_spread` that of each randomisation seed's mean.
    `ceiling` is a smoothed method's agreement with itself under two noise seeds, and `floor` the original map's
    agreement with a random one. `remaining` is how far the last value lies from the floor (0) to the ceiling (1).
    A margin is half a 95% interval over sketches. Stored curves may lack the floor and the margins.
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
    floor: float | None = None
    remaining: float | None = None
    remaining_margin: float | None = None
    ceiling_margin: float | None = None


@dataclass(frozen=True)
class DeletionCurve:
    """The target's mean `probability` as each share `erased` of the ink is gone. A lower `area` under it is better.

    A margin is half a 95% interval over sketches, and None for a single one.
    """

    method: str
    stage: int
    erased: list[float]
    probability: list[float]
    area: float
    area_margin: float | None
    area_minus_random: float
    difference_margin: float | None
    sketches: int


@dataclass(frozen=True, eq=False)
class DeletionResult:
    curves: list[DeletionCurve]
    settings: dict[str, Any]

    def save(self, folder: Path) -> None:
        _save_curves(folder / _DELETION, self.curves, self.settings)

    def rows(self) -> list[list[object]]:
        """A table, with its header first."""
        once = ("method", "stage", "area", "area_margin", "area_minus_random", "difference_margin", "sketches")
        rows: list[list[object]] = [[*once, "erased", "probability"]]
        for curve in self.curves:
            points = zip(curve.erased, curve.probability, strict=True)
            rows += ([*(getattr(curve, name) for name in once), *point] for point in points)
        return rows


@dataclass(frozen=True)
class Hits:
    """On how many clocks a method's peak lay on the fault. `by_fault` has the hits and the clocks of each kind."""

    method: str
    hits: int
    clocks: int
    by_fault: dict[str, tuple[int, int]]


def wilson_interval(hits: int, clocks: int) -> tuple[float, float]:
    """95%, for their share."""
    low, high = scipy.stats.binomtest(hits, clocks).proportion_ci(method="wilson")
    return round(float(low), 4), round(float(high), 4)


@dataclass(frozen=True, eq=False)
class LocalisationResult:
    """`hits` has one for each method, and one for a random pixel of ink."""

    hits: list[Hits]
    settings: dict[str, Any]

    def rows(self) -> list[list[object]]:
        """A table, with its header first."""
        rows: list[list[object]] = [["method", "fault", "hits", "clocks", "low", "high"]]
        for one in self.hits:
            for fault, counts in {"any": (one.hits, one.clocks), **one.by_fault}.items():
                rows.append([one.method, fault, *counts, *wilson_interval(*counts)])
        return rows


@dataclass(frozen=True, eq=False)
class SanityResult:
    """`example` shows one sketch: "input_<stage>" is its image, "<order>_<stage>_<method>" its maps by layer."""

    curves: list[Curve]
    settings: dict[str, Any]
    example: dict[str, Floats]

    def save(self, folder: Path) -> None:
        _save_curves(folder / _CURVES, self.curves, self.settings)
        small = {key: as_eight_bits(maps) for key, maps in self.example.items()}
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **small)
        write_atomically(folder / _EXAMPLE, file.getvalue())

    def rows(self) -> list[list[object]]:
        """A table, with its header first."""
        by_layer = ("layers", "correlation", "spread", "seed_spread", "undefined")
        fixed = ("method", "stage", "order", "measure", "ceiling", "sketches")
        added = ("floor", "remaining", "remaining_margin", "ceiling_margin")
        rows: list[list[object]] = [[*fixed, "layer", *by_layer[1:], *added]]
        for curve in map(asdict, self.curves):
            for row in zip(*(curve[key] for key in by_layer), strict=True):
                rows.append([*(curve[key] for key in fixed), *row, *(curve[key] for key in added)])
        return rows


def _save_curves(path: Path, curves: list[Curve] | list[DeletionCurve], settings: dict[str, Any]) -> None:
    """A curve a line."""
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = ",\n".join(json.dumps(asdict(curve), separators=(",", ":")) for curve in curves)
    write_atomically(path, f'{{"settings":{json.dumps(settings)},"curves":[\n{rows}\n]}}\n'.encode())


def _folder_with(name: str, models: Path | None) -> Path:
    return models if models and (models / name).is_file() else SHIPPED_MODELS


def stored_deletion(models: Path | None = None) -> DeletionResult:
    stored = json.loads((_folder_with(_DELETION, models) / _DELETION).read_text())
    return DeletionResult([DeletionCurve(**curve) for curve in stored["curves"]], stored["settings"])


def stored_result(models: Path | None = None) -> SanityResult:
    """Its `settings["weights"]` says which weights it was made with."""
    folder = _folder_with(_CURVES, models)
    stored = json.loads((folder / _CURVES).read_text())
    with np.load(folder / _EXAMPLE) as file:
        example = {key: file[key].astype(np.float32) / 127 for key in file}
    return SanityResult([Curve(**curve) for curve in stored["curves"]], stored["settings"], example)
