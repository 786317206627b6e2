"""How a user describes their own network. It needs no torch, so that `import cdt_core` stays quick."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any

from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.errors import InputError

if TYPE_CHECKING:
    from torch import Tensor, nn

# The last three are listed beside the scorers, in a comparison or among the checks.
_TAKEN_NAMES = (NETWORK, SHORTCUT, "rules", "raters", "sketch")
_NAME = re.compile(r"\w[\w .+/-]{0,39}")
_SIZES_PX = range(8, 1025)


@dataclass(frozen=True, eq=False)
class Scorer:
    """Your own network, which scores the picture of one clock.

    `preprocess`, and then `model`, get (n, `channels`, `size`, `size`), dark ink on white, from 0 to 1. `scores` gives
    each logit's Shulman score, from 1 (best) to 6, or is ["pass", "fail"]. A single output is the logit of the second
    of two `scores`, or else a regression of the score itself.
    """

    model: nn.Module = field(repr=False)
    _: KW_ONLY
    name: str
    size: int
    scores: Sequence[int] | Sequence[str]
    channels: int = 1
    preprocess: Callable[[Tensor], Tensor] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not _NAME.fullmatch(self.name):
            raise InputError(f"A scorer's name is up to 40 letters, digits, spaces and _ . + / -, not {self.name!r}.")
        if self.name.lower() in _TAKEN_NAMES:
            raise InputError(f'The name "{self.name}" is one of ours. Give your scorer another.')
        if not isinstance(self.size, Integral) or self.size not in _SIZES_PX:
            raise InputError(f"`size` is the side of a square, from 8 to 1024 pixels, and not {self.size!r}.")
        if self.channels not in (1, 3):
            raise InputError(f"`channels` is 1 or 3, and not {self.channels!r}.")
        object.__setattr__(self, "scores", _checked(self.scores))


def _checked(scores: Sequence[int] | Sequence[str]) -> tuple[int, ...] | tuple[str, ...]:
    given: list[Any] = list(scores) if hasattr(scores, "__iter__") else []
    if given in (["pass", "fail"], ["fail", "pass"]):
        return tuple(map(str, given))
    if not all(isinstance(score, Integral) and score in SHULMAN_1993.scores for score in given):
        raise InputError(
            f'`scores` are Shulman scores from 1 (best) to 6, or ["pass", "fail"], and not {scores!r}. '
            "For classes of 0 (worst) to 5, give [6, 5, 4, 3, 2, 1]."
        )
    numbers = tuple(map(int, given))
    if len(set(map(SHULMAN_1993.passes, numbers))) < 2:
        raise InputError(f"`scores` needs one that passes (1 or 2) and one that fails, and not {scores!r}.")
    return numbers
