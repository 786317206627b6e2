"""Building a reader from its name and a folder of weights. This is the one place where a name chooses a reader."""

from pathlib import Path

from cdt_core.errors import InputError
from cdt_core.reading.classical.digit_network import digit_network
from cdt_core.reading.classical.reader import ClassicalReader
from cdt_core.reading.neural.networks import CropReader, Detector
from cdt_core.reading.neural.reader import NeuralReader
from cdt_core.reading.reader import Reader
from cdt_core.resources import weights_hash
from cdt_core.weights import load_network


def load_reader(name: str = NeuralReader.name, models: Path | None = None) -> Reader:
    """Weights that the folder `models` lacks are the shipped ones. Each file is read only once."""

    def hashes(*networks: str) -> dict[str, str]:
        return {network: weights_hash(network, models) for network in networks}

    if name == NeuralReader.name:
        detector = load_network(Detector, "detector", models)
        return NeuralReader(detector, load_network(CropReader, "numerals", models), hashes("detector", "numerals"))
    if name == ClassicalReader.name:
        return ClassicalReader(load_network(digit_network, "digits", models), hashes("digits"))
    raise InputError(f'There is no reader "{name}". Choose {NeuralReader.name} or {ClassicalReader.name}.')
