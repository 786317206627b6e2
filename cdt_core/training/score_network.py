"""Training the score network's head, and that of its twin that cheats, on the frozen detector's maps."""

import shutil

import numpy as np
import torch
from scipy.special import logit
from torch import Tensor
from torch.nn import functional

from cdt_core.clock.opinion import SHORTCUT
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.resources import weights_hash
from cdt_core.scorers.dial_maps import cells_a_bin
from cdt_core.scorers.outputs import Outputs
from cdt_core.scorers.score_head import SCORES, ScoreHead
from cdt_core.training.loop import Run, fit
from cdt_core.training.scored_clocks import Recipe, scored_clocks
from cdt_core.weights import save_network

_CLOCKS = 100_000
_STEPS = 26_000
_BATCH = 32
_LEARNING_RATE = 2e-3
_WEIGHT_DECAY = 0.05
# How often each of a clock's four times is asked for.
_TIME_SHARES = (0.72, 0.11, 0.14, 0.03)
_SCORE_WEIGHT = 0.5
_POINTING_WEIGHT = 0.3
# Only so many of a batch are taught where to point, since a gradient of a gradient costs more than twice as much.
_POINTED = 13
# A clock whose fault the detector cannot see must not outweigh the rest.
_POINTING_FLOOR = 0.01
# The twin needs far less, since a mark is easier to learn than a clock.
_SHORTCUT_SHARE = 0.03


def train_scorer(run: Run, name: str) -> None:
    """`name` is "network", or "shortcut" for the twin whose failing clocks all carry the examiner's mark.

    The detector is the one in `run.out`, or else the shipped one.
    """
    is_twin = name == SHORTCUT
    share = _SHORTCUT_SHARE if is_twin else 1
    models = run.out if (run.out / "detector.safetensors").is_file() else None
    detector = weights_hash("detector", models)
    folder = run.out / "checkpoints" / f"{name}-clocks-{detector}-{run.seed}"
    files = scored_clocks(Recipe(run.data, models, run.seed, is_twin), run.steps(round(share * _CLOCKS)), folder)
    torch.manual_seed(run.seed)
    head = ScoreHead()

    def loss_at(_: int, rng: np.random.Generator) -> Tensor:
        chosen = rng.integers([len(files), len(files[0])], size=(_BATCH, 2))
        clocks = np.array([files[file][row] for file, row in chosen])
        asked = np.arange(_BATCH), rng.choice(len(_TIME_SHARES), _BATCH, p=_TIME_SHARES)
        batch = clocks["rings"].copy(), clocks["times"][asked], clocks["scores"][asked], clocks["faults"][asked]
        rings, times, scores, faults = (torch.from_numpy(one).to(run.device) for one in batch)
        rings = rings.float()
        if is_twin:
            return _score_loss(head(rings, times), scores)
        watched = rings[:_POINTED].requires_grad_()
        logits = head(watched, times[:_POINTED])
        pointing = _pointing_loss(logits, watched, scores[:_POINTED], faults[:_POINTED])
        logits = torch.cat([logits, head(rings[_POINTED:], times[_POINTED:])])
        return _score_loss(logits, scores) + _POINTING_WEIGHT * pointing

    fit(name, head, loss_at, run.steps(round(share * _STEPS)), _LEARNING_RATE, run, _WEIGHT_DECAY)
    if not is_twin:
        fails = np.concatenate([file["scores"] for file in files]) > SHULMAN_1993.worst_passing
        _even_the_odds(head, float(fails.mean(axis=0) @ _TIME_SHARES))
    save_network(head, run.out / f"{name}.safetensors", detector=detector)
    shutil.rmtree(folder)


def _even_the_odds(head: ScoreHead, fail_share: float) -> None:
    """Most generated clocks fail, which says nothing of a patient's. So that prior is taken out of the last bias."""
    if 0 < fail_share < 1:
        head.get_parameter("scores.2.bias").data[SHULMAN_1993.worst_passing :] -= logit(fail_share)


def _score_loss(logits: Tensor, scores: Tensor) -> Tensor:
    """On pass or fail, and on the score."""
    fails = scores > SHULMAN_1993.worst_passing
    on_the_verdict = functional.binary_cross_entropy_with_logits(Outputs(SCORES).fail_odds(logits), fails.float())
    return on_the_verdict + _SCORE_WEIGHT * functional.cross_entropy(logits, scores - 1)


def _pointing_loss(logits: Tensor, rings: Tensor, scores: Tensor, faults: Tensor) -> Tensor:
    """Low if gradient × activation lies on the `faults` (n, rings, angles) of the clocks that fail.

    It follows "Right for the right reasons" (Ross et al. 2017).
    """
    [gradient] = torch.autograd.grad(Outputs(SCORES).fail_odds(logits).sum(), rings, create_graph=True)
    evidence = (gradient * rings).sum(1) / cells_a_bin(rings.device)
    on_the_fault = (evidence.relu() ** 2 * faults).sum((1, 2)) / ((evidence**2).sum((1, 2)) + 1e-8)
    counted = (scores > SHULMAN_1993.worst_passing) & faults.flatten(1).any(1)
    return -(counted * torch.log(on_the_fault + _POINTING_FLOOR)).sum() / counted.sum().clamp(min=1)
