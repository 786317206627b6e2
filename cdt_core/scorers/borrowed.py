"""A copy of someone else's network, made to give plain logits whatever it returns and wherever it runs."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from cdt_core.errors import InputError

_SQUASHES = (
    *(functional.softmax, torch.softmax, Tensor.softmax),
    *(functional.log_softmax, torch.log_softmax, Tensor.log_softmax),
    *(torch.sigmoid, Tensor.sigmoid),
)
# TorchScript cannot be watched as it runs, so its last operation is undone instead.
_UNDOING = {
    "aten::softmax": lambda shares: shares.clamp(min=1e-37).log(),
    "aten::sigmoid": lambda shares: shares.logit(eps=1e-7),
}


class BorrowedModel(nn.Module):
    """From a batch on the CPU to outputs (n, count) on the CPU, as they were before any last softmax or sigmoid.

    The copy is in evaluation mode, on the device of the caller's model, which is left as it was. Whatever goes wrong
    in it is raised as InputError.
    """

    def __init__(self, model: nn.Module, preprocess: Callable[[Tensor], Tensor] | None = None) -> None:
        super().__init__()
        if not isinstance(model, nn.Module):
            raise InputError(f"The model must be a torch.nn.Module, and not {type(model).__name__}.")
        try:
            with torch.inference_mode(False), torch.no_grad():  # tensors made in inference mode give no gradient
                self.model = copy.deepcopy(model).float().eval()
        except Exception as error:
            raise InputError(f"The model cannot be copied: {cause_of(error)}") from error
        for parameter in self.model.parameters():
            parameter.requires_grad = False
        for module in self.model.modules():
            # An operation in place would overwrite the layer output that Grad-CAM reads.
            if getattr(module, "inplace", False) is True and not isinstance(module, torch.jit.ScriptModule):
                module.inplace = False  # type: ignore[assignment]
        self.device = next((one.device for one in self.model.parameters()), torch.device("cpu"))
        self._preprocess = [preprocess] if preprocess else []  # in a list, so that it is never taken for a layer
        self._has_run = False
        self._undo_last = _UNDOING.get(_last_operation(self.model))

    def forward(self, images: Tensor) -> Tensor:
        try:
            given = images.to(self.device, copy=True)
            for step in self._preprocess:
                given = step(given)
            with _LastSquash() as watched:
                returned = self.model(given)
        except Exception as error:
            what = "failed" if self._has_run else f"cannot take an input of shape {tuple(images.shape[1:])}"
            raise InputError(f"The model {what}: {cause_of(error)}") from error
        self._has_run = True
        outputs = _one_row_each(first_tensor(returned), len(images), type(returned).__name__)
        outputs = self._undo_last(outputs) if self._undo_last else watched.undone(outputs)
        return outputs.float().cpu()


def cause_of(error: BaseException) -> str:
    """TorchScript's messages begin with a traceback, and end with the cause."""
    lines = str(error).strip().splitlines() or [""]
    return f"{type(error).__name__}: {lines[-1] if 'TorchScript' in lines[0] else lines[0]}"


def first_tensor(returned: object) -> Tensor | None:
    """The tensor itself, the `logits` of a Hugging Face output, or the first of several."""
    if isinstance(returned, Mapping):
        returned = returned.get("logits", next(iter(returned.values()), None))
    elif isinstance(returned, tuple | list) and returned:
        returned = returned[0]
    returned = getattr(returned, "logits", returned)
    return returned if isinstance(returned, Tensor) else None


def _one_row_each(outputs: Tensor | None, count: int, kind: str) -> Tensor:
    if outputs is None:
        raise InputError(f"The model must return a tensor, or an object with `logits`, and not {kind}.")
    if not outputs.is_floating_point():
        raise InputError(f"The model must return logits, and not numbers of the type {outputs.dtype}.")
    # A model that ends in squeeze() has dropped the batch of a single image.
    rows = outputs[None] if count == 1 and outputs.ndim < 2 else outputs
    if rows.shape[:1] != (count,) or any(length > 1 for length in rows.shape[2:]):
        raise InputError(
            f"The model must return (batch, outputs). For a batch of {count} it gave {tuple(outputs.shape)}."
        )
    return rows.reshape(count, -1)


def _last_operation(model: nn.Module) -> str:
    if not isinstance(model, torch.jit.ScriptModule):
        return ""
    graph = model.inlined_graph  # its nodes last only as long as it does
    return next(graph.outputs()).node().kind()


class _LastSquash(TorchFunctionMode):
    """Remembers what this thread's last softmax or sigmoid was given."""

    _before: Tensor | None = None
    _after: Tensor | None = None

    def __torch_function__(self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        output = function(*args, **(kwargs or {}))
        if function in _SQUASHES and args:
            self._before, self._after = args[0], output
        return output

    def undone(self, outputs: Tensor) -> Tensor:
        """Its input, if `outputs` are what it gave. One inside the network, as in attention, is left alone."""
        if self._before is None or self._after is None or not torch.equal(self._after.flatten(), outputs.flatten()):
            return outputs
        return self._before.reshape(outputs.shape)
