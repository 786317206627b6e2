"""The file of a network's checks, `.checks.json`, which opens again without running anything."""

import base64
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import EDGE_DETECTOR, MEASURES, ORDERS, RANDOM, SCORE_METHODS
from cdt_core.explain.curves import (
    Curve,
    DeletionCurve,
    DeletionResult,
    Hits,
    LocalisationResult,
    SanityResult,
    as_eight_bits,
)
from cdt_core.files import write_atomically
from cdt_core.resources import SHIPPED_MODELS

SUFFIX = ".checks.json"
_FORMAT_VERSION = 1
# The example's maps are shown as small tiles, and would make most of the file.
_EXAMPLE_MAP_PX = 48
_NAMES = {*SCORE_METHODS, EDGE_DETECTOR, RANDOM}


@dataclass(frozen=True, eq=False)
class Checks:
    """What is known of the network called `network`, whose weights have this hash. A check that was not run is None."""

    network: str
    weights: str
    sanity: SanityResult | None = None
    deletion: DeletionResult | None = None
    localisation: LocalisationResult | None = None


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Array(_Model):
    """Signed bytes, in base64."""

    shape: list[Annotated[int, Field(ge=1)]] = Field(min_length=2, max_length=3)
    values: str


class _Sanity(_Model):
    settings: dict[str, Any]
    curves: list[Curve] = Field(min_length=1)
    example: dict[str, _Array]


class _Deletion(_Model):
    settings: dict[str, Any]
    curves: list[DeletionCurve] = Field(min_length=1)


class _Localisation(_Model):
    settings: dict[str, Any]
    hits: list[Hits] = Field(min_length=1)


class _File(_Model):
    format: Literal["cdt-checks"]
    format_version: int
    network: str
    weights: str
    sanity: _Sanity | None
    deletion: _Deletion | None
    localisation: _Localisation | None


def file_name(network: str, suffix: str = SUFFIX) -> str:
    """A scorer's name may have characters that a file's cannot."""
    return re.sub(r"[^\w.+-]+", "_", network) + suffix


def dump(checks: Checks) -> bytes:
    sanity, deletion, localisation = checks.sanity, checks.deletion, checks.localisation
    example = {key: _packed(values) for key, values in sanity.example.items()} if sanity else {}
    stored = _File(
        format="cdt-checks",
        format_version=_FORMAT_VERSION,
        network=checks.network,
        weights=checks.weights,
        sanity=_Sanity(settings=sanity.settings, curves=sanity.curves, example=example) if sanity else None,
        deletion=_Deletion(settings=deletion.settings, curves=deletion.curves) if deletion else None,
        localisation=_Localisation(**vars(localisation)) if localisation else None,
    )
    return stored.model_dump_json().encode() + b"\n"


def load(data: bytes, name: str) -> Checks:
    """Raises InputError, which gives the file this `name`."""
    try:
        stored = _File.model_validate_json(data.decode("utf-8-sig"))
        if stored.format_version > _FORMAT_VERSION:
            raise InputError(f"{name} has format version {stored.format_version}. Update the software to open it.")
        return _checks_in(stored)
    except InputError:
        raise
    except ValueError as error:
        first = error.errors()[0] if isinstance(error, ValidationError) else None
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".lstrip(": ") if first else str(error)
        raise InputError(f"{name} is not a whole file of checks, whose name ends in {SUFFIX} ({cause}).") from error


def store(checks: Checks, folder: Path) -> Path:
    """Beside the other checks of the same weights that the folder has."""
    kept = kept_in(folder, checks.network, checks.weights)
    new = {name: result for name, result in vars(checks).items() if result is not None}
    path = folder / file_name(checks.network)
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(path, dump(replace(kept, **new)))
    return path


def kept_in(folder: Path, network: str, weights: str) -> Checks:
    """Call it before the work too. Results for other weights may have taken hours, and are never replaced."""
    path = folder / file_name(network)
    kept = load(path.read_bytes(), str(path)) if path.exists() else Checks(network, weights)
    if kept.weights != weights:
        raise InputError(f"{path} is for other weights ({kept.weights}). Move it, or choose another folder.")
    return kept


def stored_checks(network: str, models: Path | None = None) -> Checks | None:
    """Those in the folder `models`, or else the shipped ones."""
    for folder in filter(None, (models, SHIPPED_MODELS)):
        if (path := folder / file_name(network)).is_file():
            return load(path.read_bytes(), path.name)
    return None


def _packed(values: Floats) -> _Array:
    """From a picture (side, side), or maps (layers, side, side)."""
    if values.ndim == 3 and values.shape[1] > _EXAMPLE_MAP_PX:
        values = np.stack([cv2.resize(one, (_EXAMPLE_MAP_PX,) * 2, interpolation=cv2.INTER_AREA) for one in values])
    return _Array(shape=list(values.shape), values=base64.b64encode(as_eight_bits(values).tobytes()).decode())


def _unpacked(array: _Array) -> Floats:
    return np.frombuffer(base64.b64decode(array.values), np.int8).reshape(array.shape).astype(np.float32) / 127


def _checks_in(stored: _File) -> Checks:
    """Raises ValueError for parts that a chart could not draw."""
    checks = Checks(stored.network, stored.weights)
    if stored.sanity:
        example = {key: _unpacked(array) for key, array in stored.sanity.example.items()}
        for curve in stored.sanity.curves:
            by_layer = curve.correlation, curve.spread, curve.seed_spread, curve.undefined
            is_known = curve.measure in MEASURES and curve.order in ORDERS and f"input_{curve.stage}" in example
            _require(curve.method, is_known and all(len(values) == len(curve.layers) for values in by_layer))
        checks = replace(checks, sanity=SanityResult(stored.sanity.curves, stored.sanity.settings, example))
    if stored.deletion:
        for deleted in stored.deletion.curves:
            _require(deleted.method, len(deleted.erased) == len(deleted.probability))
        checks = replace(checks, deletion=DeletionResult(**dict(stored.deletion)))
    if stored.localisation:
        for one in stored.localisation.hits:
            counts = (one.hits, one.clocks), *one.by_fault.values()
            _require(one.method, all(0 <= hits <= clocks > 0 for hits, clocks in counts))
        checks = replace(checks, localisation=LocalisationResult(**dict(stored.localisation)))
    if not (checks.sanity or checks.deletion or checks.localisation):
        raise ValueError("it holds no check")
    return checks


def _require(method: str, fits: bool) -> None:
    if method not in _NAMES or not fits:
        raise ValueError(f'its figures for "{method}" do not fit together')
