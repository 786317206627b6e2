"""The public handwriting sets: images with bright ink, and their labels."""

import gzip
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cdt_core.drawing.drawing import Ints, Pixels
from cdt_core.errors import InputError


@dataclass(frozen=True, eq=False)
class DigitImages:
    images: Pixels
    labels: Ints

    def where(self, chosen: np.ndarray) -> "DigitImages":
        return DigitImages(self.images[chosen], self.labels[chosen])


def existing(path: Path) -> Path:
    if not path.is_file():
        raise InputError(f"{path} is missing. docs/models.md describes the layout of the data folder.")
    return path


def mnist(data: Path, part: str) -> DigitImages:
    """`part` is "train" or "t10k"."""

    def read(name: str, header: int) -> Pixels:
        path = existing(data / "digits" / "mnist" / f"{part}-{name}-ubyte.gz")
        return np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=header)

    return DigitImages(read("images-idx3", 16).reshape(-1, 28, 28), read("labels-idx1", 8).astype(np.int64))


def swiss(data: Path) -> DigitImages:
    with np.load(existing(data / "digits" / "swiss_numbers" / "swiss_numbers.npz")) as file:
        return DigitImages(file["images"], file["labels"].astype(np.int64))


def bhmsds(data: Path) -> DigitImages:
    """Digits, and other symbols with labels from 10. The slash is left out: it is also a 1."""
    with np.load(existing(data / "digits" / "bhmsds" / "bhmsds.npz")) as file:
        symbols = DigitImages(file["images"], file["labels"].astype(np.int64))
        return symbols.where(file["class_names"][symbols.labels] != "slash")
