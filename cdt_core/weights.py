"""Saving and loading networks as safetensors."""

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from cdt_core.errors import InputError
from cdt_core.resources import weights_path

Network = TypeVar("Network", bound=nn.Module)
_loading = threading.Lock()


def save_network(network: nn.Module, path: Path) -> None:
    """Write the weights, with the matrices at half precision to halve the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    state = network.state_dict()
    save_file({key: (w.half() if w.ndim > 1 else w).cpu().contiguous() for key, w in state.items()}, path)


def load_network(build: Callable[[], Network], name: str, models: Path | None = None) -> Network:
    """The network in evaluation mode. It is shared between threads, so copy it before changing it."""
    path = weights_path(name, models)
    with _loading:
        return cast(Network, _load(build, path, path.stat().st_mtime_ns))


@lru_cache(maxsize=8)
@torch.inference_mode(False)  # else the first caller could leave weights that saliency cannot use
def _load(build: Callable[[], nn.Module], path: Path, _modified: int) -> nn.Module:
    network = build()
    try:
        network.load_state_dict(load_file(path))
    except (SafetensorError, RuntimeError) as error:
        raise InputError(f"{path} does not hold weights for this network: {str(error)[:200]}") from error
    return network.eval().requires_grad_(False)
