"""Rank correlations between two saliency maps. A constant map gives NaN, never 0."""

import numpy as np
from scipy.stats import rankdata

from cdt_core.drawing.drawing import Floats

_CHANCE_MAPS = 16


def correlations(first: Floats, second: Floats, ink: Floats) -> dict[str, float]:
    """Every measure in `catalogue.MEASURES`. `ink` has the shape of the maps, and is 0 on blank paper."""
    inked = ink != 0
    signed, magnitudes = _ranks(first, second), _ranks(np.abs(first), np.abs(second))
    return {
        "signed": _spearman(signed),
        "ink_magnitude": _spearman(_ranks(np.abs(first[inked]), np.abs(second[inked]))),
        "paper": _equation_1(magnitudes),
        "paper_signed": _equation_1(signed),
    }


def chance_correlations(saliency: Floats, ink: Floats, factor: Floats | float, seed: int) -> dict[str, float]:
    """The map's mean agreement with random ones, which are multiplied by `factor` as the method's own are."""
    noise = np.random.default_rng(seed).normal(size=(_CHANCE_MAPS, *ink.shape))
    found = [correlations(saliency, one * factor, ink) for one in noise]
    return {measure: float(np.mean([one[measure] for one in found])) for measure in found[0]}


def unrelated_maps(ink_share: float, seed: int = 0, trials: int = 40) -> dict[str, float]:
    """Mean correlations of two independent random maps that are both zero off the ink. The truth is 0."""
    rng = np.random.default_rng(seed)
    found = []
    for _ in range(trials):
        image = (rng.permutation(28 * 28) < ink_share * 28 * 28).astype(float)
        found.append(correlations(image * rng.normal(size=image.shape), image * rng.normal(size=image.shape), image))
    return {measure: float(np.mean([one[measure] for one in found])) for measure in found[0]}


def _ranks(first: Floats, second: Floats) -> Floats | None:
    pair = np.stack([first.ravel(), second.ravel()])
    return rankdata(pair, axis=1) if pair.shape[1] > 1 and np.ptp(pair, axis=1).all() else None


def _spearman(ranks: Floats | None) -> float:
    return np.nan if ranks is None else float(np.corrcoef(ranks[0], ranks[1])[0, 1])


def _equation_1(ranks: Floats | None) -> float:
    """The short formula, which is exact only when no ranks tie."""
    if ranks is None:
        return np.nan
    count = ranks.shape[1]
    return float(1 - 6 * ((ranks[0] - ranks[1]) ** 2).sum() / (count * (count**2 - 1)))
