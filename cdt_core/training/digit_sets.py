"""The public handwriting sets, as their publishers give them or packed into one file. Images have bright ink."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from cdt_core.drawing.drawing import Drawing, Ints, Pixels, Stroke
from cdt_core.errors import InputError
from cdt_core.training import quickdraw_sets

_BHMSDS_SYMBOLS = [*"0123456789", "dot", "minus", "plus", "slash", *"wxyz"]
_INK_PX, _MARGIN_PX, _FAINTEST_INK = 44, 2, 100
_SEE_THE_DOCS = "docs/models.md says where to get each set, and where to put it."


@dataclass(frozen=True, eq=False)
class DigitImages:
    images: Pixels
    labels: Ints

    def where(self, chosen: np.ndarray) -> "DigitImages":
        return DigitImages(self.images[chosen], self.labels[chosen])


def existing(path: Path) -> Path:
    if not path.is_file():
        raise InputError(f"{path} is missing. {_SEE_THE_DOCS}")
    return path


def mnist(data: Path, part: str) -> DigitImages:
    """`part` is "train" or "t10k"."""

    def read(name: str, header: int) -> Pixels:
        path = existing(data / "digits" / "mnist" / f"{part}-{name}-ubyte.gz")
        return np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=header)

    return DigitImages(read("images-idx3", 16).reshape(-1, 28, 28), read("labels-idx1", 8).astype(np.int64))


def swiss(data: Path) -> DigitImages:
    """The publisher's scans are in a folder for each writer, and in that a folder for each digit."""
    folder = data / "digits" / "swiss_numbers"
    if (packed := folder / "swiss_numbers.npz").is_file():
        return _unpacked(packed)
    paths = sorted(folder.glob("**/[0-9][0-9][0-9][0-9]_*/[0-9]/*.png"))
    return _scans(folder, paths, [int(path.parent.name) for path in paths])


def bhmsds(data: Path) -> DigitImages:
    """Digits, and other symbols with labels from 10. The slash is left out: it is also a 1.

    The publisher's files are named by their symbol, as in plus-0012.png.
    """
    folder = data / "digits" / "bhmsds"
    if (packed := folder / "bhmsds.npz").is_file():
        symbols = _unpacked(packed)
    else:
        paths = [path for path in sorted(folder.glob("**/*-*.png")) if path.name.split("-")[0] in _BHMSDS_SYMBOLS]
        symbols = _scans(folder, paths, [_BHMSDS_SYMBOLS.index(path.name.split("-")[0]) for path in paths])
    return symbols.where(symbols.labels != _BHMSDS_SYMBOLS.index("slash"))


def pendigits(data: Path) -> Iterator[Drawing]:
    """Pen trajectories with y downwards, each labelled with its digit."""
    folder = data / "digits" / "pendigits"
    if (packed := folder / "digits.ndjson.gz").is_file():
        yield from map(quickdraw_sets.parse, quickdraw_sets.lines_of(packed))
        return
    for part in ("tra", "tes"):
        yield from _unipen_digits(existing(folder / f"pendigits-orig.{part}").read_text(encoding="latin-1"))


def _unipen_digits(text: str) -> Iterator[Drawing]:
    """A .SEGMENT line ends in the quoted label. Its strokes are lines of x and y, with y upwards, after .PEN_DOWN."""
    for segment in text.split(".SEGMENT")[1:]:
        label = segment.split('"')[1]
        traces = re.findall(r"\.PEN_DOWN([-\d\s]+)", segment)
        points = [np.array(trace.split(), float).reshape(-1, 2) * [1, -1] for trace in traces if trace.strip()]
        yield Drawing(tuple(map(Stroke, points)), label=label)


def _unpacked(path: Path) -> DigitImages:
    with np.load(path) as file:
        return DigitImages(file["images"], file["labels"].astype(np.int64))


def _scans(folder: Path, paths: list[Path], labels: list[int]) -> DigitImages:
    """Each is dark ink on light paper, of any size."""
    if not paths:
        raise InputError(f"{folder} holds no images of digits. {_SEE_THE_DOCS}")
    images = []
    for path in paths:
        with Image.open(path) as scan:
            ink = ImageOps.invert(ImageOps.autocontrast(scan.convert("L")))
        images.append(np.asarray(ImageOps.pad(ink.crop(ink.point(_is_ink).getbbox()), (_INK_PX, _INK_PX))))
    margins = (0, 0), (_MARGIN_PX, _MARGIN_PX), (_MARGIN_PX, _MARGIN_PX)
    return DigitImages(np.pad(np.stack(images), margins), np.array(labels, np.int64))


def _is_ink(level: int) -> int:
    return level > _FAINTEST_INK
