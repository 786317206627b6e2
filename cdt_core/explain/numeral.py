"""Why a numeral was read as it was: Integrated Gradients on the network that read it."""

from pathlib import Path

import numpy as np
import torch
from captum.attr import IntegratedGradients

from cdt_core.clock.elements import Face, Numeral
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import xy
from cdt_core.reading.classical.digit_network import digit_network
from cdt_core.reading.classical.digits import digit_crop
from cdt_core.reading.classical.face import to_page
from cdt_core.reading.classical.reader import ClassicalEvidence
from cdt_core.reading.neural.candidates import crop_at
from cdt_core.reading.neural.detection import view_of
from cdt_core.reading.neural.networks import HIGHEST_VALUE, ILLEGIBLE, CropReader
from cdt_core.weights import load_network


def numeral_saliency(picture: Pixels, numeral: Numeral, models: Path | None = None) -> tuple[Floats, Floats]:
    """The crop reader's input for the numeral, and the attribution of its value's logit."""
    crop = crop_at(view_of(picture), xy(numeral.centre), np.array([numeral.width, numeral.height]))
    target = numeral.value if numeral.value and numeral.value <= HIGHEST_VALUE else ILLEGIBLE
    return crop, _attribute(load_network(CropReader, "numerals", models), crop, target)


def digit_saliency(
    evidence: ClassicalEvidence, face: Face, numeral: Numeral, models: Path | None = None
) -> tuple[Floats, Floats]:
    """The same for the paper's reader, with the numeral's digits side by side."""

    def offset(box: tuple[int, int, int, int]) -> Floats:
        return xy(to_page(face, box[0] + box[2] / 2, box[1] + box[3] / 2)) - xy(numeral.centre)

    nearest = sorted(evidence.digits, key=lambda b: np.hypot(*offset((b.x, b.y, b.width, b.height))))
    boxes = sorted(nearest[: len(str(numeral.value_by_shape or 0))], key=lambda box: box.x)
    network = load_network(digit_network, "digits", models)
    crops = [digit_crop(evidence.images, box).astype(np.float32) / 255 for box in boxes]
    maps = [_attribute(network, crop, int(box.verdict)) for crop, box in zip(crops, boxes, strict=True)]
    return np.hstack(crops), np.hstack(maps)


def _attribute(network: torch.nn.Module, crop: Floats, target: int) -> Floats:
    # Integrated Gradients sets no hooks, so the shared network is safe to use.
    attribution = IntegratedGradients(network).attribute(torch.tensor(crop)[None, None], target=target, n_steps=32)
    return attribution[0, 0].detach().float().numpy()
