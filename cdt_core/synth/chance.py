"""The generator's two kinds of random choice."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np

Option = TypeVar("Option")


def pick(shares: Mapping[Option, float], rng: np.random.Generator) -> Option:
    """One of the options, each with its share of the odds. The shares add up to 1."""
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]


def sometimes(amount: float, share: float, rng: np.random.Generator) -> float:
    """`amount` for this share of calls, and otherwise 0."""
    if rng.random() < share:
        return amount
    return 0.0
