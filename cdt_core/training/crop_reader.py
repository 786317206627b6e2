"""Training the crop reader on jittered boxes from whole generated clocks."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import bounds
from cdt_core.reading.neural.inputs import numeral_crop
from cdt_core.reading.neural.networks import CROP_CLASSES, ILLEGIBLE, NOT_A_NUMERAL, QUARTER_TURNS, CropReader
from cdt_core.resources import weights_path
from cdt_core.synth.clock import SynthClock
from cdt_core.synth.marks import Mark
from cdt_core.training.clock_source import ClockSource
from cdt_core.training.loop import VALIDATION_SEED, Run, fit
from cdt_core.training.pool import Pool
from cdt_core.training.reader_views import View, random_view
from cdt_core.weights import load_weights

_STEPS, _CLOCKS_A_STEP, _VALIDATION_BATCHES = 16_000, 8, 32
_LEARNING_RATE, _FINE_TUNING_RATE, _WEIGHT_DECAY = 3e-3, 2e-3, 0.05
_USES_OF_A_CLOCK = 2
# Every dial is scrambled, so that the bit of rim in a crop says nothing of the value.
_SCRAMBLED = 1.0
_NO_TURN = -100
_TURN_LOSS_WEIGHT = 0.3
_DECOY_ODDS = {Part.HAND: 3, Part.TICK: 1, Part.OTHER: 4, Part.CROSSED_OUT: 4, Part.FACE: 2, Part.SPOKE: 1}
# Mirrored, these are no other numeral. They are taught as illegible, so that a mirrored page reads badly.
_ONE_WAY_VALUES, _MIRRORED_SHARE = (3, 4, 6, 7, 9, 10), 0.025
_BOX_PADDING_PX = 4
_ONE_CROSSING_RADII = 0.3
# Where a class that the starting weights lack begins, so that it can be learnt.
_NEW_CLASS_BIAS = -4.0


@dataclass(frozen=True, eq=False)
class LabelledCrop:
    """`crop` is (32, 32), `label` its class, and `turns` its quarter turns clockwise."""

    crop: Floats
    label: int
    turns: int = _NO_TURN


def train_crop_reader(run: Run, source: ClockSource) -> None:
    torch.manual_seed(run.seed)
    network = CropReader()
    if run.start:
        load_weights(network, weights_path("numerals", run.start))
        network.get_parameter("layers.12.bias").data.clamp_(min=_NEW_CLASS_BIAS)
    pool = Pool(lambda rng: source.clock(rng, _SCRAMBLED), run.seed, _USES_OF_A_CLOCK)

    def loss_on(clocks: list[SynthClock], rng: np.random.Generator) -> Tensor:
        found = [crop for clock in clocks for crop in labelled_crops(random_view(clock, rng), rng)]
        logits = network(torch.from_numpy(np.stack([one.crop for one in found]))[:, None].to(run.device))
        labels, turns = torch.tensor([(one.label, one.turns) for one in found], device=run.device).T
        turn_loss = functional.cross_entropy(logits[:, CROP_CLASSES:], turns, ignore_index=_NO_TURN)
        return functional.cross_entropy(logits[:, :CROP_CLASSES], labels) + _TURN_LOSS_WEIGHT * turn_loss

    def validation_loss() -> float:
        rng = np.random.default_rng(VALIDATION_SEED)
        losses = [
            loss_on([source.clock(rng, _SCRAMBLED) for _ in range(_CLOCKS_A_STEP)], rng).item()
            for _ in range(run.steps(_VALIDATION_BATCHES))
        ]
        return float(np.mean(losses))

    def loss_at(step: int, rng: np.random.Generator) -> Tensor:
        return loss_on(pool.batch(step, _CLOCKS_A_STEP, rng), rng)

    rate = _FINE_TUNING_RATE if run.start else _LEARNING_RATE
    fit("numerals", network, loss_at, run.steps(_STEPS), rate, run, _WEIGHT_DECAY, validation_loss)


def labelled_crops(view: View, rng: np.random.Generator) -> Iterator[LabelledCrop]:
    """Each numeral, and a few marks that are none."""
    centres = []
    for numeral in view.clock.numerals:
        low, high = view.place(numeral.low), view.place(numeral.high)
        centre, size = (low + high) / 2, high - low + _BOX_PADDING_PX
        centres.append(centre)
        crop = numeral_crop(view.ink, centre + rng.normal(0, 0.05, 2) * size, size * rng.lognormal(0, 0.09, 2))
        turns = round(numeral.turn / 90) % QUARTER_TURNS
        yield LabelledCrop(crop, numeral.value or ILLEGIBLE, turns)
        if numeral.value in _ONE_WAY_VALUES and not turns and rng.random() < _MIRRORED_SHARE:
            yield LabelledCrop(crop[:, ::-1], ILLEGIBLE)
        if rng.random() < 0.05 and size[1] > 30:
            # The detector sometimes boxes the loop or the stem of a tall numeral by itself.
            half = size * [rng.uniform(0.7, 1), rng.uniform(0.35, 0.5)]
            yield LabelledCrop(
                numeral_crop(view.ink, centre + rng.choice([-0.5, 0.5]) * (size - half), half), NOT_A_NUMERAL
            )
    for spot, extent in _decoy_boxes(view, rng):
        if all(np.hypot(*(spot - centre)) > 0.6 * extent.max() for centre in centres):
            yield LabelledCrop(numeral_crop(view.ink, spot, extent), NOT_A_NUMERAL)


def _decoy_boxes(view: View, rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    """Centres and sizes in view pixels: arrowheads, hubs, spots on other marks, and whole letters or blots."""
    hands = view.clock.hands[: rng.integers(3)]
    spots = [hand.tip + (hand.base - hand.tip) * rng.choice([rng.uniform(0, 0.2), 1], p=[0.75, 0.25]) for hand in hands]
    marks = [mark for mark in view.marks for _ in range(_DECOY_ODDS.get(mark.part, 0))]
    if marks:
        spots += [rng.choice(marks[index].points) for index in rng.integers(len(marks), size=2)]
    for spot in spots:
        yield view.place(spot), rng.uniform(12, 50) * rng.uniform(0.6, 1.2, 2)
    for struck in _crossings_out(view):
        low, high = bounds([view.place(mark.points) for mark in struck])
        yield (low + high) / 2, (high - low + _BOX_PADDING_PX) * rng.lognormal(-0.1, 0.12, 2)
    # A time that is written out is made of numerals, and a single straight stroke of a letter is a 1.
    parts = (Part.OTHER,) if view.clock.plan.writing else (Part.OTHER, Part.WRITING)
    whole = [mark for mark in view.marks if mark.part in parts]
    for index in rng.permutation(len(whole))[:2]:
        low, high = bounds([view.place(whole[index].points)])
        size = high - low + _BOX_PADDING_PX
        if size.max() < 90 and size[0] > 0.55 * size[1]:
            yield (low + high) / 2, size * rng.lognormal(0.1, 0.12, 2)


def _crossings_out(view: View) -> list[list[Mark]]:
    """The strokes of each. They follow one another, and those of the next begin elsewhere."""
    groups: list[list[Mark]] = []
    for mark in (mark for mark in view.marks if mark.part == Part.CROSSED_OUT):
        if groups and np.hypot(*(mark.points.mean(axis=0) - groups[-1][-1].points.mean(axis=0))) < _ONE_CROSSING_RADII:
            groups[-1].append(mark)
        else:
            groups.append([mark])
    return [group for group in groups if len(group) > 1]
