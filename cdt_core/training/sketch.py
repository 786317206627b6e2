"""Training the five stage networks, their fusions, and the network for scans."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cdt_core.drawing.stages import render_stages
from cdt_core.drawing.traces import Traces, join, trace
from cdt_core.sketch.classes import CLASSES, FUSIONS
from cdt_core.sketch.networks import SketchModels, StageNetwork
from cdt_core.synth.clock import generate
from cdt_core.synth.plan import ClockPlan
from cdt_core.synth.random_plan import random_plan
from cdt_core.training import quickdraw_sets
from cdt_core.training.loop import Run, fit
from cdt_core.training.pen_model import PenModel
from cdt_core.training.sketch_augment import distort
from cdt_core.training.sketch_pretrain import add_norms, fold_norms, inherit, pretrain
from cdt_core.weights import save_network

_BATCH = 64
_PEN_MODEL_SKETCHES = 10_000
# The other untimed batches are staged by ink length, as untimed sketches are when classified.
_SIMULATED_TIME_SHARE = 0.65


@dataclass(frozen=True)
class Schedule:
    """`sets` fresh sets of `per_class` sketches, each for `epochs`. A class file's first `held_out` are kept out."""

    sets: int
    per_class: int
    epochs: int
    held_out: int
    learning_rate: float
    generated_clocks: int
    pretrained: bool


SCHEDULES = {
    "small": Schedule(1, 330, 20, held_out=25, learning_rate=1.2e-3, generated_clocks=400, pretrained=True),
    "paper": Schedule(40, 700, 5, held_out=1000, learning_rate=2e-3, generated_clocks=0, pretrained=False),
}


def train_sketch(run: Run, schedule: Schedule) -> dict[str, float]:
    """Write sketch.safetensors and return each variant's accuracy on the held-out sketches."""

    @lru_cache(maxsize=1)
    def pen() -> PenModel:
        return PenModel.fit(
            quickdraw_sets.sample(quickdraw_sets.other_classes(run.data, timed=True), _PEN_MODEL_SKETCHES, run.seed)
        )

    @lru_cache(maxsize=1)
    def training_set(number: int) -> list["_Example"]:
        found = _read(run, schedule.held_out, number * schedule.per_class, schedule.per_class)
        return found + _test_style_clocks(schedule.generated_clocks, np.random.default_rng([run.seed, number]))

    pretrained = (
        pretrain(quickdraw_sets.other_classes(run.data, timed=False), pen(), run) if schedule.pretrained else None
    )
    torch.manual_seed(run.seed)
    models = SketchModels()
    networks = [module for module in models.modules() if isinstance(module, StageNetwork)]
    for network in networks:
        add_norms(network)
        if pretrained:
            inherit(network, pretrained)

    steps_an_epoch = max(1, len(training_set(0)) // _BATCH)
    steps_a_set = run.steps(schedule.epochs * steps_an_epoch)

    def loss_at(step: int, rng: np.random.Generator) -> Tensor:
        number, within = divmod(step, steps_a_set)
        examples = training_set(number)
        epoch, batch = divmod(within, steps_an_epoch)
        order = np.random.default_rng([run.seed, number, epoch]).permutation(len(examples))
        chosen = [examples[i] for i in order.take(range(batch * _BATCH, (batch + 1) * _BATCH), mode="wrap")]
        return _loss(models, *_tensors(_augment(chosen, pen, rng), chosen, run.device))

    fit("sketch", models, loss_at, schedule.sets * steps_a_set, schedule.learning_rate, run, weight_decay=0.1)
    for network in networks:
        fold_norms(network)
    save_network(models, run.out / "sketch.safetensors")
    return _accuracies(models.cpu(), _read(run, 0, 0, schedule.held_out))


@dataclass(frozen=True)
class _Example:
    traces: Traces
    label: int
    timed: bool


def _read(run: Run, skip: int, start: int, count: int) -> list[_Example]:
    return [
        _Example(trace(drawing), label, drawing.timed)
        for label, name in enumerate(CLASSES)
        for drawing in quickdraw_sets.window(run.data / "quickdraw" / "train" / f"{name}.ndjson", skip, start, count)
    ]


def _test_style_clocks(count: int, rng: np.random.Generator) -> list[_Example]:
    """Game clocks seldom have twelve numerals, so without these a real test would not look like a clock."""
    examples = []
    for seed in rng.integers(2**32, size=count):
        plan = random_plan(rng, scrambled=0)
        if len(plan.values) < 4:
            plan = ClockPlan(mess=plan.mess, face="printed")
        clock = generate(plan, seed)
        if rng.random() < 0.25:
            face_then_hands = sorted(clock.marks, key=lambda mark: mark.numeral is not None)
            clock = replace(clock, marks=face_then_hands)
        examples.append(_Example(trace(clock.strokes(seed)), CLASSES.index("clock"), timed=True))
    return examples


def _augment(examples: list[_Example], pen: Callable[[], PenModel], rng: np.random.Generator) -> Traces:
    traces = distort(join([example.traces for example in examples]), rng)
    simulate = np.array([not one.timed and rng.random() < _SIMULATED_TIME_SHARE for one in examples])
    if not simulate.any():
        return traces
    return replace(traces, times=np.where(simulate[traces.sketch], pen().retime(traces, rng).times, traces.times))


def _tensors(traces: Traces, examples: list[_Example], device: str) -> list[Tensor]:
    stages = render_stages(traces)
    arrays = (stages.images, stages.features, np.array([example.label for example in examples]))
    return [torch.from_numpy(array).to(device) for array in arrays]


def _loss(models: SketchModels, images: Tensor, features: Tensor, labels: Tensor) -> Tensor:
    stages = models.stage_logits(images, features)
    outputs = [*stages.unbind(dim=1), models.scan(images[:, -1:], features[:, -1])]
    # Detached, so that every late fusion is judged on the same five networks.
    outputs += [models.fuse(fusion, stages.detach(), images, features) for fusion in ("dense", "lstm", "early")]
    return torch.stack([functional.cross_entropy(logits, labels, label_smoothing=0.05) for logits in outputs]).sum()


@torch.no_grad()
def _accuracies(models: SketchModels, examples: list[_Example]) -> dict[str, float]:
    right = dict.fromkeys(FUSIONS, 0)
    for start in range(0, len(examples), _BATCH):
        batch = examples[start : start + _BATCH]
        images, features, labels = _tensors(join([example.traces for example in batch]), batch, "cpu")
        stages = models.stage_logits(images, features)
        for fusion in FUSIONS:
            right[fusion] += int((models.fuse(fusion, stages, images, features).argmax(dim=1) == labels).sum())
    return {f"{fusion}_held_out": count / len(examples) for fusion, count in right.items()}
