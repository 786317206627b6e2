"""The rule of Guided Backpropagation, for any network that is not TorchScript."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

# Springenberg et al. define the rule for ReLU. Its capped, leaky and smooth kin are guided in the same way.
_RECTIFIERS = (
    *(functional.relu, functional.relu_, torch.relu, torch.relu_, Tensor.relu, Tensor.relu_),
    *(functional.relu6, functional.hardtanh, functional.leaky_relu, functional.prelu, functional.elu),
    *(functional.silu, functional.gelu, functional.hardswish, functional.mish),
)


class GuidedActivations(TorchFunctionMode):
    """Within it, this thread's rectifiers pass back only positive gradients.

    captum's own hooks reach `nn.ReLU` modules alone, and would give a plain gradient for any other network.
    """

    has_guided = False

    def __torch_function__(self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        output = function(*args, **(kwargs or {}))
        if function in _RECTIFIERS and output.requires_grad:
            output.register_hook(lambda gradient: gradient.clamp(min=0))
            self.has_guided = True
        return output
