"""The one training loop: seeded, resumable, with progress."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from cdt_core.errors import InputError
from cdt_core.weights import save_network

_STEPS_BETWEEN_CHECKPOINTS, _STEPS_BETWEEN_VALIDATIONS = 200, 1000
# The validation examples have a seed of their own, the same in every run.
VALIDATION_SEED = 987_654


@dataclass(frozen=True)
class Run:
    """What every training command is told. `effort` multiplies the number of steps.

    `start` is a folder of weights to fine-tune, in place of random ones.
    """

    data: Path
    out: Path
    seed: int = 0
    device: str = "cpu"
    effort: float = 1.0
    start: Path | None = None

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
    validation_loss: Callable[[], float] | None = None,
) -> None:
    """Minimise `loss_at(step, rng)` with AdamW, going on from the checkpoint `name` if there is one.

    Each step's randomness depends on the seed and the step alone, so a resumed run ends on the
    same weights as an unbroken one. Given `validation_loss`, the weights at which it was lowest
    are kept in `name`.safetensors.
    """
    network.to(run.device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), learning_rate, weight_decay=weight_decay, fused=True)
    checkpoint = run.out / "checkpoints" / f"{name}.pt"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    done, best = 0, math.inf
    plan = {"seed": run.seed, "steps": steps, "start": str(run.start and run.start.resolve())}
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=run.device)
        if any(saved.get(key, value) != value for key, value in plan.items()) or saved["step"] > steps:
            raise InputError(f"{checkpoint} is from a run with another seed, length or start. Choose another --out.")
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done, best = saved["step"], saved.get("best", math.inf)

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
        if validation_loss and ((step + 1) % _STEPS_BETWEEN_VALIDATIONS == 0 or step + 1 == steps):
            network.eval()
            with torch.no_grad():
                held_out = validation_loss()
            network.train()
            progress.write(f"{name}: validation loss {held_out:.4f} at step {step + 1}", sys.stderr)
            if held_out < best:
                best = held_out
                save_network(network, run.out / f"{name}.safetensors")
        if (step + 1) % _STEPS_BETWEEN_CHECKPOINTS == 0 or step + 1 == steps:
            progress.set_postfix(loss=np.mean(losses))
            losses.clear()
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({**state, **plan, "step": step + 1, "best": best}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    network.eval()


def _trapezoid(step: int, steps: int) -> float:
    """A short warm-up, a plateau, and a straight fall over the last 60% of the steps."""
    return min((step + 1) / min(200, 0.1 * steps), 1.0, (steps - step) / (0.6 * steps))
