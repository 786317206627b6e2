"""Building a reader from its name and a folder of weights. This is the one place where a name chooses a reader."""

from pathlib import Path

from cdt_core.errors import InputError
from cdt_core.reading.classical.digit_network import digit_network
from cdt_core.reading.classical.reader import ClassicalReader
from cdt_core.reading.neural.networks import CropReader, Detector
from cdt_core.reading.neural.reader import NeuralReader
from cdt_core.reading.page.finder_network import Finder
from cdt_core.reading.page.places import ClockFinder
from cdt_core.reading.reader import Reader
from cdt_core.resources import weights_hash
from cdt_core.weights import load_network


def load_reader(name: str = NeuralReader.name, models: Path | None = None) -> Reader:
    """Weights that the folder `models` lacks are the shipped ones. Each file is read only once."""

    def hashes(*networks: str) -> dict[str, str]:
        return {network: weights_hash(network, models) for network in networks}

    finder = load_finder(models)
    if name == NeuralReader.name:
        detector, crop_reader = load_network(Detector, "detector", models), load_network(CropReader, "numerals", models)
        return NeuralReader(finder, detector, crop_reader, hashes("detector", "numerals", "finder"))
    if name == ClassicalReader.name:
        return ClassicalReader(finder, load_network(digit_network, "digits", models), hashes("digits", "finder"))
    raise InputError(f'There is no reader "{name}". Choose {NeuralReader.name} or {ClassicalReader.name}.')


def load_finder(models: Path | None = None) -> ClockFinder:
    return load_network(Finder, "finder", models).find
