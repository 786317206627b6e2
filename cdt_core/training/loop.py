"""The one training loop: seeded, resumable, with progress."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from cdt_core.errors import InputError

_STEPS_BETWEEN_CHECKPOINTS = 200


@dataclass(frozen=True)
class Run:
    """What every training command is told. `effort` multiplies the number of steps."""

    data: Path
    out: Path
    seed: int = 0
    device: str = "cpu"
    effort: float = 1.0

    def steps(self, full: int) -> int:
        return max(2, round(full * self.effort))


def fit(
    name: str,
    network: nn.Module,
    loss_at: Callable[[int, np.random.Generator], Tensor],
    steps: int,
    learning_rate: float,
    run: Run,
    weight_decay: float = 0.02,
) -> None:
    """Minimise `loss_at(step, rng)` with AdamW, going on from the checkpoint `name` if there is one.

    Each step's randomness depends on the seed and the step alone, so a resumed run ends on the
    same weights as an unbroken one.
    """
    network.to(run.device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), learning_rate, weight_decay=weight_decay, fused=True)
    checkpoint = run.out / "checkpoints" / f"{name}.pt"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=run.device)
        if saved["seed"] != run.seed or saved["step"] > steps:
            raise InputError(f"{checkpoint} is from a run with another seed or length. Choose another --out.")
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]

    progress = tqdm(range(done, steps), desc=name, initial=done, total=steps, mininterval=2)
    losses = []
    for step in progress:
        rng = np.random.default_rng([run.seed, step])
        torch.manual_seed(int(rng.integers(2**62)))
        for group in optimiser.param_groups:
            group["lr"] = learning_rate * _trapezoid(step, steps)
        loss = loss_at(step, rng)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        losses.append(loss.item())
        if (step + 1) % _STEPS_BETWEEN_CHECKPOINTS == 0 or step + 1 == steps:
            progress.set_postfix(loss=np.mean(losses))
            losses.clear()
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({**state, "step": step + 1, "seed": run.seed}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    network.eval()


def _trapezoid(step: int, steps: int) -> float:
    """A short warm-up, a plateau, and a straight fall over the last 60% of the steps."""
    return min((step + 1) / min(200, 0.1 * steps), 1.0, (steps - step) / (0.6 * steps))
