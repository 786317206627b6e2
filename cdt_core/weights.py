"""Saving and loading networks as safetensors.

A network class may state its input size and classes as `METADATA`, which is saved with its weights and checked on
loading. Every file goes through the class's `upgrade` if it has one, which tells an older network by its shapes.
"""

import threading
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TypeVar, cast

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from cdt_core.errors import InputError
from cdt_core.files import write_atomically
from cdt_core.resources import weights_path

Network = TypeVar("Network", bound=nn.Module)
_loading = threading.Lock()


def save_network(network: nn.Module, path: Path, **metadata: str) -> None:
    """Write the weights, with the matrices at half precision to halve the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    state = {key: (w.half() if w.ndim > 1 else w).cpu().contiguous() for key, w in network.state_dict().items()}
    write_atomically(path, save(state, getattr(network, "METADATA", {}) | metadata or None))


def metadata_of(path: Path) -> dict[str, str]:
    with safe_open(path, "pt") as file:
        return file.metadata() or {}


def load_weights(network: nn.Module, path: Path) -> None:
    """Fill the network from a file, or raise InputError if the file is for another."""
    try:
        metadata, stored = metadata_of(path), load_file(path)
        state = network.upgrade(stored) if hasattr(network, "upgrade") else stored  # type: ignore[operator]
        # Weights that had to be upgraded name the classes of their own release.
        if metadata and state is stored:
            for key, expected in getattr(network, "METADATA", {}).items():
                if metadata.get(key, expected) != expected:
                    raise InputError(f'{path} is for the {key} "{metadata[key]}", but this network has "{expected}".')
        network.load_state_dict(state)
    except (SafetensorError, RuntimeError, KeyError) as error:
        raise InputError(f"{path} does not hold weights for this network: {str(error)[:200]}") from error


def load_network(build: Callable[[], Network], name: str, models: Path | None = None) -> Network:
    """The network, made ready for evaluation alone. It is shared between threads, so copy it before changing it."""
    path = weights_path(name, models)
    with _loading:
        return cast(Network, _load(build, path, path.stat().st_mtime_ns))


@lru_cache(maxsize=16)
@torch.inference_mode(False)  # else the first caller could leave weights that saliency cannot use
def _load(build: Callable[[], nn.Module], path: Path, _modified: int) -> nn.Module:
    network = build()
    load_weights(network, path)
    _fold_batch_norms(network.eval())
    return network.requires_grad_(False)


def _fold_batch_norms(network: nn.Module) -> None:
    """One that follows a convolution becomes part of it, which spares a pass over each feature map."""
    for block in [module for module in network.modules() if isinstance(module, nn.Sequential)]:
        for index, (layer, following) in enumerate(pairwise(list(block))):
            if isinstance(layer, nn.Conv2d) and isinstance(following, nn.BatchNorm2d):
                folded = fuse_conv_bn_eval(layer, following)
                block[index] = folded.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
                block[index + 1] = nn.Identity()
