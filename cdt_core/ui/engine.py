"""The dashboard's one gateway to everything that needs torch, which takes seconds to import.

No other module of the dashboard may import torch, directly or not, and import-linter holds that. So the first page is
drawn at once, and two threads never import torch together.
"""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cdt_core.resources import MODELS_VARIABLE

if TYPE_CHECKING:
    from cdt_core.reading.reader import Reader
    from cdt_core.ui.networks import Networks as Networks

# Long enough for a waiting thread to wake.
_HAND_OVER_S = 0.01
_loading = threading.Lock()
# More pieces of work at once than cores would only add to the memory in use.
_cores = threading.BoundedSemaphore(os.cpu_count() or 1)


def models_folder() -> Path | None:
    folder = os.environ.get(MODELS_VARIABLE)
    return Path(folder) if folder else None


class Guests(NamedTuple):
    """The scorers that the server was started with: their `weights` by name, and why any failed to load."""

    weights: dict[str, str]
    problems: list[str]

    @property
    def names(self) -> list[str]:
        return list(self.weights)


def guests() -> Guests:
    """With none named, this loads nothing."""
    if not _scorers_named():
        return Guests({}, [])
    networks = _load()
    return Guests({scorer.name: scorer.weights for scorer in networks.guests}, networks.guest_problems)


def _scorers_named() -> list[str]:
    """A scorer is code, so it comes from the server's command line and from nowhere else."""
    return [one.removeprefix("--scorer=") for one in sys.argv[1:] if one.startswith("--scorer=")]


@contextmanager
def turn() -> Iterator[Networks]:
    """Wait until the networks are loaded and a core is free."""
    networks = _load()
    with _cores:
        yield networks


@contextmanager
def reader(name: str) -> Iterator[Reader]:
    """For the length of a turn."""
    with turn() as networks:
        yield networks.reader(name)


def give_way() -> None:
    """During a long turn, let anyone who is waiting for a core go first."""
    _cores.release()
    time.sleep(_HAND_OVER_S)
    _cores.acquire()


@cache
def load_in_background() -> None:
    threading.Thread(target=_load, daemon=True).start()


def _load() -> Networks:
    with _loading:
        return _networks()


@cache
def _networks() -> Networks:
    from cdt_core.ui.networks import Networks

    return Networks(models_folder(), _scorers_named())
