"""Where the app, its settings and the weights are, in a checkout and in a wheel."""

import hashlib
from functools import lru_cache
from pathlib import Path

from cdt_core.errors import InputError

_PACKAGE = Path(__file__).resolve().parent
_BUNDLE = _PACKAGE / "bundle"
APP_ROOT = _BUNDLE if _BUNDLE.is_dir() else _PACKAGE.parent
SHIPPED_MODELS = APP_ROOT / "models"
MODELS_VARIABLE = "CDT_MODELS"
LIMITS_VARIABLE = "CDT_LIMITS_TOML"
HEADLINE_VARIABLE = "CDT_HEADLINE"
JOIN_CODE_VARIABLE = "CDT_JOIN_CODE"
EVERY_ADDRESS = "0.0.0.0"
IDLE_VARIABLE, DEFAULT_IDLE_MINUTES = "CDT_IDLE_MINUTES", 240
MODEL_NAMES = ("detector", "numerals", "finder", "digits", "sketch", "network", "shortcut")


def weights_path(name: str, models: Path | None = None) -> Path:
    """The weights called `name` in the folder `models`, or the shipped ones if it has only others."""
    file = f"{name}.safetensors"
    if models is None:
        return SHIPPED_MODELS / file
    if (models / file).is_file():
        return models / file
    if not any((models / f"{other}.safetensors").is_file() for other in MODEL_NAMES):
        expected = ", ".join(f"{other}.safetensors" for other in MODEL_NAMES)
        raise InputError(f"The models folder {models} holds none of {expected}.")
    return SHIPPED_MODELS / file


def weights_hash(name: str, models: Path | None = None) -> str:
    """The first twelve hex digits of the weights' SHA-256."""
    path = weights_path(name, models)
    return _hash(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _hash(path: Path, _modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
