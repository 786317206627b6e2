"""Why a numeral was read as it was: Integrated Gradients on the network that read it."""

import numpy as np
import torch
from captum.attr import IntegratedGradients

from cdt_core.clock.elements import Face, Numeral
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import xy
from cdt_core.reading.classical.digits import digit_crop
from cdt_core.reading.classical.face import to_sheet
from cdt_core.reading.classical.reader import ClassicalReader
from cdt_core.reading.evidence import ClassicalEvidence
from cdt_core.reading.neural.candidates import crop_at
from cdt_core.reading.neural.detection import view_of
from cdt_core.reading.neural.networks import HIGHEST_VALUE, ILLEGIBLE
from cdt_core.reading.neural.reader import NeuralReader

_INTEGRATION_STEPS = 32


def numeral_saliency(reader: NeuralReader, picture: Pixels, numeral: Numeral) -> tuple[Floats, Floats]:
    """The crop reader's input for the numeral (32, 32), and the attribution of its value's logit."""
    crop = crop_at(view_of(picture), xy(numeral.centre), np.array([numeral.width, numeral.height]))
    target = numeral.value if numeral.value and numeral.value <= HIGHEST_VALUE else ILLEGIBLE
    return crop, _attribute(reader.crop_reader, crop, target)


def digit_saliency(
    reader: ClassicalReader, evidence: ClassicalEvidence, face: Face, numeral: Numeral
) -> tuple[Floats, Floats]:
    """The same for the paper's reader, with the numeral's digits (28, 28) side by side."""
    nearest = sorted(evidence.digits, key=lambda digit: to_sheet(face, *digit.centre).distance_to(numeral.centre))
    digits = sorted(nearest[: len(str(numeral.value_by_shape or 0))], key=lambda digit: digit.x)
    crops = [digit_crop(evidence.images, digit).astype(np.float32) / 255 for digit in digits]
    maps = [_attribute(reader.digit_network, crop, digit.number) for crop, digit in zip(crops, digits, strict=True)]
    return np.hstack(crops), np.hstack(maps)


def _attribute(network: torch.nn.Module, crop: Floats, target: int) -> Floats:
    # Integrated Gradients sets no hooks, so the shared network is safe to use.
    image = torch.tensor(crop)[None, None]
    attribution = IntegratedGradients(network).attribute(image, target=target, n_steps=_INTEGRATION_STEPS)
    return attribution[0, 0].detach().float().numpy()
