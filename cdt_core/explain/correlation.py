"""Rank correlations between two saliency maps. A constant map gives NaN, never 0."""

import numpy as np
from scipy.stats import rankdata

from cdt_core.drawing.drawing import Floats

_CHANCE_MAPS = 16


def correlations(first: Floats, second: Floats, image: Floats) -> dict[str, float]:
    """Every measure in `catalogue.MEASURES`."""
    ink = image != 0
    signed, magnitudes = _ranks(first, second), _ranks(np.abs(first), np.abs(second))
    return {
        "signed": _spearman(signed),
        "ink_magnitude": _spearman(_ranks(np.abs(first[ink]), np.abs(second[ink]))),
        "paper": _equation_1(magnitudes),
        "paper_signed": _equation_1(signed),
    }


def chance_correlations(saliency: Floats, image: Floats, times_input: bool, seed: int) -> dict[str, float]:
    """The map's mean agreement with random ones, which are multiplied by the image if the method's own are."""
    noise = np.random.default_rng(seed).normal(size=(_CHANCE_MAPS, *image.shape))
    found = [correlations(saliency, one * image if times_input else one, image) for one in noise]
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
