"""Training the crop reader on jittered boxes from whole generated clocks."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.inputs import numeral_crop
from cdt_core.reading.neural.networks import CROP_CLASSES, ILLEGIBLE, NOT_A_NUMERAL, QUARTER_TURNS, CropReader
from cdt_core.synth.glyphs import GlyphSource
from cdt_core.training.loop import Run, fit
from cdt_core.training.reader_views import View, random_view
from cdt_core.weights import save_network

_STEPS, _CLOCKS_A_STEP = 8_800, 8
_NO_TURN = -100
_DECOY_ODDS = {Part.HAND: 3, Part.TICK: 1, Part.OTHER: 2, Part.FACE: 1, Part.SPOKE: 1}


def train_crop_reader(run: Run, glyphs: GlyphSource) -> None:
    torch.manual_seed(run.seed)
    network = CropReader()

    def loss_at(_step: int, rng: np.random.Generator) -> Tensor:
        # Every dial is scrambled, so that the bit of rim in a crop says nothing of the value.
        found = [crop for _ in range(_CLOCKS_A_STEP) for crop in labelled_crops(random_view(rng, glyphs, 1.0), rng)]
        crops, classes, turns = (
            torch.from_numpy(np.array(column)).to(run.device) for column in zip(*found, strict=True)
        )
        logits = network(crops[:, None])
        turn_loss = functional.cross_entropy(logits[:, CROP_CLASSES:], turns, ignore_index=_NO_TURN)
        return functional.cross_entropy(logits[:, :CROP_CLASSES], classes) + 0.3 * turn_loss

    fit("numerals", network, loss_at, run.steps(_STEPS), 3e-3, run, weight_decay=0.05)
    save_network(network, run.out / "numerals.safetensors")


def labelled_crops(view: View, rng: np.random.Generator) -> Iterator[tuple[Floats, int, int]]:
    """Each numeral, and a few marks that are none: the crop, its class and its quarter turns."""
    centres = []
    for numeral in view.clock.numerals:
        low, high = view.place(numeral.low), view.place(numeral.high)
        centres.append((low + high) / 2)
        size = high - low + 4
        crop = numeral_crop(view.ink, centres[-1] + rng.normal(0, 0.05, 2) * size, size * rng.lognormal(0, 0.09, 2))
        yield crop, numeral.value or ILLEGIBLE, round(numeral.turn / 90) % QUARTER_TURNS
        if rng.random() < 0.05 and size[1] > 30:
            # The detector sometimes boxes the loop or the stem of a tall numeral by itself.
            half = size * [rng.uniform(0.7, 1), rng.uniform(0.35, 0.5)]
            yield (
                numeral_crop(view.ink, centres[-1] + rng.choice([-0.5, 0.5]) * (size - half), half),
                NOT_A_NUMERAL,
                _NO_TURN,
            )
    decoys = [hand.tip + (hand.base - hand.tip) * rng.uniform(0, 0.2) for hand in view.clock.hands[: rng.integers(3)]]
    marks = [mark for mark in view.marks for _ in range(_DECOY_ODDS.get(mark.part, 0))]
    if marks:
        decoys += [rng.choice(marks[index].points) for index in rng.integers(len(marks), size=2)]
    for decoy in decoys:
        centre, size = view.place(decoy), rng.uniform(14, 50) * rng.uniform(0.6, 1.2, 2)
        if all(np.hypot(*(centre - other)) > 0.6 * size.max() for other in centres):
            yield numeral_crop(view.ink, centre, size), NOT_A_NUMERAL, _NO_TURN
