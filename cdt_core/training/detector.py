"""Training the detector on generated clocks."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.raster import draw_lines
from cdt_core.reading.neural.inputs import VIEW_SIZE, detector_input
from cdt_core.reading.neural.networks import CELLS, DETECTOR_VALUES, HEADS, Detector
from cdt_core.resources import weights_path
from cdt_core.synth.clock import SynthClock
from cdt_core.training.clock_source import ClockSource
from cdt_core.training.loop import VALIDATION_SEED, Run, fit
from cdt_core.training.losses import peak_loss
from cdt_core.training.pool import Pool
from cdt_core.training.reader_views import View, random_view
from cdt_core.weights import load_weights

_STEPS, _BATCH, _VALIDATION_BATCHES = 28_000, 8, 32
_LEARNING_RATE, _FINE_TUNING_RATE = 4e-3, 2e-3
_USES_OF_A_CLOCK = 3
_SCRAMBLED = 0.65
_CELL_CENTRES = np.stack(np.meshgrid(np.arange(CELLS), np.arange(CELLS))).astype(np.float32) + 0.5
_NO_PART = 255
# Where a class that the starting weights lack begins, so that it can be learnt.
_NEW_CLASS_BIAS = -6.0
_PAINTING_ORDER = (
    Part.FACE,
    Part.SPOKE,
    Part.TICK,
    Part.OTHER,
    Part.CROSSED_OUT,
    Part.WRITING,
    Part.HAND,
    Part.NUMERAL,
)


def train_detector(run: Run, source: ClockSource) -> None:
    torch.manual_seed(run.seed)
    network = Detector()
    if run.start:
        load_weights(network, weights_path("detector", run.start))
        network.get_parameter("heads.bias").data.clamp_(min=_NEW_CLASS_BIAS)
    pool = Pool(lambda rng: source.clock(rng, _SCRAMBLED), run.seed, _USES_OF_A_CLOCK)

    def loss_on(clocks: list[SynthClock], rng: np.random.Generator) -> Tensor:
        examples = [targets(random_view(clock, rng)) for clock in clocks]
        batch = {key: torch.from_numpy(np.stack([one[key] for one in examples])).to(run.device) for key in examples[0]}
        return _loss(network(batch["ink"]), batch)

    def validation_loss() -> float:
        rng = np.random.default_rng(VALIDATION_SEED)
        batches = (
            [source.clock(rng, _SCRAMBLED) for _ in range(_BATCH)] for _ in range(run.steps(_VALIDATION_BATCHES))
        )
        return float(np.mean([loss_on(clocks, rng).item() for clocks in batches]))

    def loss_at(step: int, rng: np.random.Generator) -> Tensor:
        return loss_on(pool.batch(step, _BATCH, rng), rng)

    rate = _FINE_TUNING_RATE if run.start else _LEARNING_RATE
    fit("detector", network, loss_at, run.steps(_STEPS), rate, run, validation_loss=validation_loss)


def targets(view: View) -> dict[str, np.ndarray]:
    """The input, and what each head should give. `peaks` also weights the other heads' losses."""
    maps = {name: np.zeros((HEADS[name], CELLS, CELLS), np.float32) for name in ("peaks", "box", "tip", "base")}
    value = np.zeros((CELLS, CELLS), np.int64)

    def cells(point: Floats) -> Floats:
        return (view.place(point) + 0.5) * CELLS / VIEW_SIZE

    def peak(channel: int, head: str, at: Floats, spread: float, *more: float) -> np.ndarray:
        offset = at[:, None, None].astype(np.float32) - _CELL_CENTRES
        heat = np.exp(-(offset**2).sum(axis=0) / np.float32(2 * spread**2))
        heat /= max(heat.max(), 1e-6)
        own = (heat > maps["peaks"][channel]) & (heat > 0.01)
        maps["peaks"][channel][own] = heat[own]
        maps[head][:2, own] = offset[:, own]
        maps[head][2:, own] = np.array(more)[:, None]
        return own

    for numeral in view.clock.numerals:
        low, high = cells(numeral.low), cells(numeral.high)
        own = peak(0, "box", (low + high) / 2, 0.55 + 0.08 * (high - low).max(), *np.log(high - low + 0.5))
        value[own] = min(numeral.value or DETECTOR_VALUES, DETECTOR_VALUES) - 1
    for hand in view.clock.hands:
        back = cells(hand.base) - cells(hand.tip)
        length = float(np.hypot(*back))
        peak(1, "tip", cells(hand.tip), 1.0, *(back / length), np.log(length))
        peak(2, "base", cells(hand.base), 1.0)
    ink = detector_input(view.ink)
    return {**maps, "value": value, "ink": ink[None], "parts": _parts(view)}


def _parts(view: View) -> np.ndarray:
    size = 2 * CELLS
    parts = np.full((size, size), _NO_PART, np.uint8)
    for part in _PAINTING_ORDER:
        lines = [(view.place(mark.points) + 0.5) * size / VIEW_SIZE - 0.5 for mark in view.marks if mark.part == part]
        draw_lines(parts, lines, int(part), 1, smooth=False)
    return parts.astype(np.int64)


def _loss(maps: dict[str, Tensor], truth: dict[str, Tensor]) -> Tensor:
    heat = truth["peaks"]
    # The rarer hands count for more.
    loss = peak_loss(maps["peaks"], heat) @ heat.new_tensor([1.5, 1.0, 0.4])

    def near_peaks(channel: int, values: Tensor) -> Tensor:
        return values.movedim(1, -1)[heat[:, channel] > 0.4]

    for channel, head, weights in (
        (0, "box", [0.5, 0.5, 1, 1]),
        (1, "tip", [0.2, 0.2, 1, 1, 0.6]),
        (2, "base", [0.1] * 2),
    ):
        errors = (near_peaks(channel, maps[head]) - near_peaks(channel, truth[head])).abs()
        loss = loss + (errors @ heat.new_tensor(weights)).sum() / max(len(errors), 1)
    values = near_peaks(0, truth["value"][:, None])[:, 0]
    loss = loss + functional.cross_entropy(near_peaks(0, maps["value"]), values, reduction="sum") / max(len(values), 1)
    inked = truth["parts"] != _NO_PART
    return loss + 2 * functional.cross_entropy(maps["parts"].movedim(1, -1)[inked], truth["parts"][inked])
