"""Generated examples, each used a few times, because making one costs about as much as learning from it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

import numpy as np

Example = TypeVar("Example")
_WINDOW = 3000
# Keeps the pool's random numbers apart from the training loop's, which are seeded with the step.
_STREAM = 1


class Pool(Generic[Example]):
    """A window that slides along an endless seeded series. Example `n` depends on the seed and `n` alone."""

    def __init__(self, make: Callable[[np.random.Generator], Example], seed: int, uses: int) -> None:
        self._uses = uses
        self._example = lru_cache(2 * _WINDOW)(lambda number: make(np.random.default_rng([seed, number, _STREAM])))

    def batch(self, step: int, size: int, rng: np.random.Generator) -> list[Example]:
        first = step * size // self._uses
        return [self._example(number) for number in (first + rng.integers(_WINDOW, size=size)).tolist()]
