"""Training the finder on generated pages."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import bounds
from cdt_core.reading.page.finder_network import MASK_STRIDE, PEAK_STRIDE, Finder, finder_input
from cdt_core.resources import weights_path
from cdt_core.synth.clock import SynthClock, generate
from cdt_core.synth.glyphs import any_glyph
from cdt_core.synth.page import SynthPage, TrueClock, generate_page
from cdt_core.synth.random_paper_plan import random_paper_plan
from cdt_core.training.clock_source import ClockSource
from cdt_core.training.loop import VALIDATION_SEED, Run, fit
from cdt_core.training.losses import peak_loss
from cdt_core.training.pool import Pool
from cdt_core.weights import load_weights

_STEPS, _BATCH, _VALIDATION_BATCHES = 14_000, 8, 24
_LEARNING_RATE, _FINE_TUNING_RATE = 4e-3, 1e-3
_USES_OF_A_PAGE = 7
_PAGE_SHAPE = (768, 576)
# Faceless and very poor clocks are the ones that get missed, so pages have more of them than life does.
_FACELESS_SHARE, _VERY_POOR_SHARE = 0.13, 0.12
_MASK_MARGIN_PX = 3


@dataclass(frozen=True, eq=False)
class _Example:
    """`ink` is the finder's input at half precision, and the outlines are in its pixels."""

    ink: np.ndarray
    clocks: list[TrueClock]


def train_finder(run: Run, source: ClockSource) -> None:
    torch.manual_seed(run.seed)
    network = Finder()
    if run.start:
        load_weights(network, weights_path("finder", run.start))
    # Real digits look no different at this size, and take longer.
    source = replace(source, glyphs=any_glyph)
    pool = Pool(lambda rng: _example(source, rng), run.seed, _USES_OF_A_PAGE)
    held_out_rng = np.random.default_rng(VALIDATION_SEED)
    held_out = [[_example(source, held_out_rng) for _ in range(_BATCH)] for _ in range(run.steps(_VALIDATION_BATCHES))]

    def loss_on(examples: list[_Example], rng: np.random.Generator) -> Tensor:
        sideways = rng.random() < 0.35
        truths = [_targets(_flipped(example, sideways, rng)) for example in examples]
        batch = {key: torch.from_numpy(np.stack([one[key] for one in truths])).to(run.device) for key in truths[0]}
        return _loss(network(batch["ink"]), batch)

    def validation_loss() -> float:
        rng = np.random.default_rng(VALIDATION_SEED)
        return float(np.mean([loss_on(examples, rng).item() for examples in held_out]))

    def loss_at(step: int, rng: np.random.Generator) -> Tensor:
        return loss_on(pool.batch(step, _BATCH, rng), rng)

    rate = _FINE_TUNING_RATE if run.start else _LEARNING_RATE
    fit("finder", network, loss_at, run.steps(_STEPS), rate, run, validation_loss=validation_loss)


def random_page(source: ClockSource, rng: np.random.Generator) -> SynthPage:
    return generate_page(_PAGE_SHAPE, lambda rng: _clock_for_page(source, rng), source.doodles, rng)


def _clock_for_page(source: ClockSource, rng: np.random.Generator) -> SynthClock:
    choice = rng.random()
    if choice > _FACELESS_SHARE + _VERY_POOR_SHARE:
        return source.clock(rng, scrambled=0)
    plan = random_paper_plan(rng, scrambled=0)
    if choice < _FACELESS_SHARE and len(plan.values) > 3:
        return generate(replace(plan, face="absent"), rng, source.glyphs)
    kept = int(rng.choice([0, 0, 1, 2, 4]))
    plan = replace(
        plan,
        values=plan.values[:kept],
        places=plan.places[:kept],
        paper=plan.paper and replace(plan.paper, reaches=plan.paper.reaches[:kept]),
        hands=plan.hands if rng.random() < 0.3 else (),
        face="round" if plan.face == "absent" else plan.face,
        writing=str(rng.choice(["", "", "clock", "11:10", "ten"])),
        scribbles=int(rng.choice([0, 0, 1, 3])),
    )
    return generate(plan, rng, source.glyphs, source.doodles)


def _example(source: ClockSource, rng: np.random.Generator) -> _Example:
    page = random_page(source, rng)
    ink = page.ink
    # Only a picture that one clock fills is ever this coarse.
    if len(page.clocks) == 1 and np.ptp(page.clocks[0].outline, axis=0).max() > 450 and rng.random() < 0.3:
        scale = rng.uniform(0.09, 0.35)
        ink = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = finder_input(ink)
    scale = len(small) / len(page.ink)
    return _Example(small.astype(np.float16), [replace(one, outline=one.outline * scale) for one in page.clocks])


def _flipped(example: _Example, sideways: bool, rng: np.random.Generator) -> _Example:
    """Mirrored at random, shifted a little, lighter or darker, and transposed if `sideways`."""
    ink = example.ink.astype(np.float32) ** np.float32(rng.uniform(0.75, 1.4))
    size = np.array(ink.shape[::-1])
    signs = np.where(rng.random(2) < [0.5, 0.25], -1, 1)
    shift = (signs < 0) * (size - 1) + rng.integers(-8, 9, 2)
    matrix = np.column_stack([np.diag(signs), shift]).astype(float)
    if sideways:
        matrix, size = matrix[::-1].copy(), size[::-1]
    clocks = [replace(one, outline=one.outline @ matrix[:, :2].T + matrix[:, 2]) for one in example.clocks]
    return _Example(cv2.warpAffine(ink, matrix, size.tolist(), flags=cv2.INTER_NEAREST), clocks)


def _targets(example: _Example) -> dict[str, Floats]:
    rows, columns = (side // PEAK_STRIDE for side in example.ink.shape)
    cell_centres = np.stack(np.meshgrid(np.arange(columns), np.arange(rows))) + 0.5
    peak, typeset = np.zeros((2, 1, rows, columns), np.float32)
    box = np.zeros((4, rows, columns), np.float32)
    region = np.zeros(example.ink.shape, np.uint8)
    for clock in example.clocks:
        low, high = (corner / PEAK_STRIDE for corner in bounds([clock.outline]))
        offset = ((low + high) / 2)[:, None, None] - cell_centres
        heat = np.exp(-(offset**2).sum(axis=0) / (2 * (0.35 + 0.08 * (high - low).max()) ** 2))
        heat /= max(heat.max(), 0.1)
        own = heat > peak[0]
        peak[0, own], typeset[0, own] = heat[own], clock.typeset
        box[:2, own], box[2:, own] = offset[:, own], np.log(high - low + 0.1)[:, None]
        corners = np.rint(clock.outline).astype(np.int32)
        cv2.fillConvexPoly(region, corners, 255)
        cv2.polylines(region, [corners], True, 255, 2 * _MASK_MARGIN_PX)
    mask = cv2.resize(region, None, fx=1 / MASK_STRIDE, fy=1 / MASK_STRIDE, interpolation=cv2.INTER_AREA)
    return {
        "ink": example.ink[None],
        "peak": peak,
        "box": box,
        "typeset": typeset,
        "mask": mask[None] / np.float32(255),
    }


def _loss(maps: dict[str, Tensor], truth: dict[str, Tensor]) -> Tensor:
    near_peak = truth["peak"][:, 0] > 0.4
    count = max(int(near_peak.sum()), 1)

    def near_peaks(values: Tensor) -> Tensor:
        return values.movedim(1, -1)[near_peak]

    box_errors = (near_peaks(maps["box"]) - near_peaks(truth["box"])).abs()
    box = (box_errors @ box_errors.new_tensor([0.3, 0.3, 1, 1])).sum() / count
    typeset = functional.binary_cross_entropy_with_logits(
        near_peaks(maps["typeset"]), near_peaks(truth["typeset"]), reduction="sum"
    )
    mask = functional.binary_cross_entropy_with_logits(maps["mask"], truth["mask"])
    return peak_loss(maps["peak"], truth["peak"])[0] + box + typeset / count + 8 * mask
