"""Which parts of a network the methods and the checks reach for, and finding them in one that we have never seen."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn

from cdt_core.explain.catalogue import CAM_METHODS
from cdt_core.explain.guided import GuidedActivations
from cdt_core.scorers.borrowed import first_tensor

# Modules by name, under the label that a chart gives them. They are randomised a label at a time, first to last.
Layers = Mapping[str, tuple[str, ...]]
# A network with more layers than this is randomised by block. A ViT-L has as many blocks.
MAX_LAYERS = 26
# A transformer may put a class token and registers before its patches.
_MAX_OTHER_TOKENS = 9
_GRAIN_SHARE = 0.1
_LOOKING_AT_A_LAYER = (*CAM_METHODS, "gradient_activation")
_GUIDED = ("guided_backprop", "guided_gradcam")


@dataclass(frozen=True)
class Anatomy:
    """Grad-CAM looks at `cam_layers`: one for the whole image, or one for each channel.

    Gradient × Activation looks at `maps_layer`. A network that is not `guided` has no activation that Guided
    Backpropagation could guide. `prefix` begins the names, and is no part of what the network's owner calls them.
    """

    cam_layers: tuple[str, ...] = ()
    layers: Layers = field(default_factory=dict, hash=False)
    maps_layer: str | None = None
    guided: bool = True
    prefix: str = ""
    is_torchscript: bool = False

    def why_not(self, method: str) -> str:
        """Empty if the method applies."""
        if method in _LOOKING_AT_A_LAYER and not self.layer_of(method):
            why = "no layer could be found whose output keeps the picture's layout"
        elif method in _GUIDED and not self.guided:
            why = "no activation could be found to guide, so it would be the plain gradient"
        else:
            return ""
        return "TorchScript does not show what its layers do" if self.is_torchscript else why

    def layer_of(self, method: str) -> str | None:
        """The one that this method looks at, if it looks at one."""
        names = self.cam_layers if method in CAM_METHODS else (self.maps_layer,)
        if method not in _LOOKING_AT_A_LAYER or not all(names):
            return None
        return ", ".join(str(name).removeprefix(self.prefix) for name in names) or None


def module_named(network: nn.Module, name: str) -> nn.Module:
    """Unlike `get_submodule`, this also reaches into TorchScript."""
    return dict(network.named_modules())[name]


def weight_matrices(module: nn.Module, recurse: bool = True) -> list[nn.Parameter]:
    """Biases and normalisation layers have none."""
    return [parameter for parameter in module.parameters(recurse) if parameter.ndim > 1]


@contextmanager
def outputs_of(modules: Mapping[str, nn.Module]) -> Iterator[list[tuple[str, Tensor]]]:
    """What these modules give in this thread, in the order in which they finish. Other threads may share them."""
    seen: list[tuple[str, Tensor]] = []
    thread = threading.get_ident()

    def keeping(name: str) -> Callable[..., Tensor | None]:
        def keep(_module: nn.Module, _inputs: object, returned: object) -> Tensor | None:
            output = first_tensor(returned)
            if threading.get_ident() != thread or output is None:
                return None
            seen.append((name, output))
            return output.clone() if output is returned else None  # what follows may work in place

        return keep

    with ExitStack() as hooks:
        for name, module in modules.items():
            hooks.enter_context(module.register_forward_hook(keeping(name)))
        yield seen


def as_maps(output: Tensor, aspect: float) -> Tensor | None:
    """A layer's output as (1, channels, height, width), for a picture whose height over width is `aspect`.

    A transformer's tokens are laid back on their grid. None if it has no such layout.
    """
    if output.ndim == 4:
        layouts = output, output.permute(0, 3, 1, 2)
        maps = min(layouts, key=lambda one: abs(math.log(one.shape[2] / one.shape[3] / aspect)))
        return maps if len(maps) == 1 and min(maps.shape[2:]) > 1 else None
    if output.ndim != 3 or len(output) != 1:
        return None
    for others in range(min(_MAX_OTHER_TOKENS + 1, output.shape[1])):
        patches = output.shape[1] - others
        rows, columns = round(math.sqrt(patches * aspect)), round(math.sqrt(patches / aspect))
        if rows * columns == patches and min(rows, columns) > 1:
            return output[:, others:].transpose(1, 2).unflatten(2, (rows, columns))
    return None


def examine(network: nn.Module, image: Tensor, inside: str) -> Anatomy:
    """From one run on an image (1, channels, height, width). Only its submodule named `inside` is someone's model."""
    prefix = f"{inside}."
    modules = {name: module for name, module in network.named_modules() if f"{name}.".startswith(prefix)}
    weighted = {name: module for name, module in modules.items() if weight_matrices(module)}
    watched = {name: module for name, module in weighted.items() if not isinstance(module, torch.jit.ScriptModule)}
    with torch.inference_mode(False), torch.enable_grad():
        # Blank paper can switch a layer off, which must not be taken for its having no bearing.
        grain = torch.rand(image.shape, generator=torch.Generator().manual_seed(0))
        image = torch.lerp(
            image.clone(), image.min() + grain * (image.max() - image.min()), _GRAIN_SHARE
        ).requires_grad_()
        with outputs_of(watched) as seen:
            logits = network(image)
        last_block = _last_block(seen, image, logits)
        with GuidedActivations() as guide:
            network(image)
    layers = _grouped(_in_running_order(weighted, [name for name, _ in seen], inside), prefix)
    # Guiding only the part that is not TorchScript would be half one method and half another.
    is_torchscript = len(watched) < len(weighted)
    return Anatomy(
        (last_block,) if last_block else (),
        layers,
        last_block,
        guide.has_guided and not is_torchscript,
        prefix,
        is_torchscript,
    )


def _last_block(seen: list[tuple[str, Tensor]], image: Tensor, logits: Tensor) -> str | None:
    """The last module whose output is laid out as the picture, bears on the logits, and is the only way to them.

    A layer inside a residual block is not the only way. The patches of a transformer's last block bear on nothing if
    its class token alone is classified, and the block before it is then the one.
    """
    if not logits.requires_grad:
        return None
    # Unequal weights, since logits that always add up to the same would have no gradient together.
    total = logits[0] @ torch.linspace(1, 2, logits.shape[1])
    aspect, runs = image.shape[2] / image.shape[3], Counter(name for name, _ in seen)
    bearing = []
    for name, output in reversed(seen):
        if runs[name] > 1 or not output.requires_grad or as_maps(output, aspect) is None:
            continue
        [slopes] = torch.autograd.grad(total, output, retain_graph=True, materialize_grads=True)
        if (laid_out := as_maps(slopes, aspect)) is None or not laid_out.any():
            continue
        bearing.append(name)
        with output.register_hook(torch.zeros_like):
            [round_it] = torch.autograd.grad(total, image, retain_graph=True, materialize_grads=True)
        if not round_it.any():
            return name
    return bearing[0] if bearing else None


def _in_running_order(weighted: Mapping[str, nn.Module], ran: list[str], inside: str) -> list[str]:
    """The modules with a weight matrix of their own. One that is used without being run follows its parent's."""
    owners = [name for name, module in weighted.items() if weight_matrices(module, recurse=False)]
    if len(owners) > 1 and inside in owners:
        owners.remove(inside)  # a transformer's own are its position embeddings, and it holds all the others
    if not ran:
        return owners

    def turn(name: str) -> int | None:
        parent = name.rpartition(".")[0]
        if name in ran:
            return ran.index(name)
        is_hidden = isinstance(weighted[name], torch.jit.ScriptModule)
        return turn(parent) if parent in weighted and (parent in owners or is_hidden) else None

    turns = {name: found for name in owners if (found := turn(name)) is not None}
    return sorted(turns, key=turns.__getitem__)


def _grouped(names: list[str], prefix: str) -> Layers:
    """Under the longest beginnings of their names that leave no more than `MAX_LAYERS`."""
    groups: dict[str, tuple[str, ...]] = {}
    for depth in range(max((name.count(".") for name in names), default=0) + 1, 0, -1):
        groups = {}
        for name in names:
            label = ".".join(name.removeprefix(prefix).split(".")[:depth])
            groups[label] = (*groups.get(label, ()), name)
        if len(groups) <= MAX_LAYERS:
            break
    return groups
