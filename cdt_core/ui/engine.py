"""The networks' place in the server: loaded behind the first page, and shared fairly between users."""

import importlib
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from cdt_core.batch.workers import use_one_thread
from cdt_core.resources import MODELS_VARIABLE

_HEAVY_MODULES = ("cdt_core.pipeline", "cdt_core.explain.sanity", "cdt_core.explain.numeral")
_loading = threading.Lock()
# More pieces of work at once than cores would only add to the memory in use.
_cores = threading.BoundedSemaphore(os.cpu_count() or 1)


def models() -> Path | None:
    return Path(folder) if (folder := os.environ.get(MODELS_VARIABLE)) else None


def load() -> None:
    """Call before importing anything that needs torch: two threads must not import it at once."""
    with _loading:
        _import_once()


@cache
def load_in_background() -> None:
    threading.Thread(target=load, daemon=True).start()


@contextmanager
def turn() -> Iterator[None]:
    """Wait for a core."""
    load()
    with _cores:
        yield


@cache
def _import_once() -> None:
    for name in _HEAVY_MODULES:
        importlib.import_module(name)
    use_one_thread()
