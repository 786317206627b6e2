"""What capture does to ink. Each step takes and gives a square of ink from 0 to 1."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats

# No numeral is shrunk below this height, at which a person could not read it either.
_MIN_NUMERAL_PX = 6.0


def wear_tablet(ink: Floats, rng: np.random.Generator) -> Floats:
    if rng.random() < 0.2:
        ink = _mottled(ink, rng)
    if rng.random() < 0.08:
        ink = _from_a_failing_pen(ink, rng)
    if rng.random() < 0.08:
        ink = _photocopied(ink, rng)
    if rng.random() < 0.06:
        ink = _ruled(ink, rng)
    if rng.random() < 0.12:
        ink = _speckled(ink, rng)
    if rng.random() < 0.45:
        side = int(rng.uniform(190, 300) if rng.random() < 0.8 else rng.uniform(90, 190))
        small = cv2.resize(ink, (side, side), interpolation=cv2.INTER_LINEAR if side > 190 else cv2.INTER_AREA)
        if side > 190 and rng.random() < 0.3:
            small = (small > 0.3 * small.max()).astype(np.float32)
        ink = cv2.resize(small, ink.shape)
    return ink ** np.float32(rng.uniform(0.7, 1.4))


def wear_paper(ink: Floats, numeral_px: float, rng: np.random.Generator) -> Floats:
    """`numeral_px` is a numeral's height, which limits how coarse the copy may be."""
    if rng.random() < 0.2:
        ink = _mottled(ink, rng)
    if rng.random() < 0.1:
        ink = _from_a_failing_pen(ink, rng)
    if rng.random() < 0.2:
        ink = _photocopied(ink, rng)
    if rng.random() < 0.05:
        ink = _ruled(ink, rng)
    if rng.random() < 0.08:
        ink = _with_show_through(ink, rng)
    if rng.random() < 0.15:
        ink = _speckled(ink, rng)
    if rng.random() < 0.06:
        ink = _cut_off(ink, rng)
    if rng.random() < 0.45:
        coarsest = np.clip(len(ink) * _MIN_NUMERAL_PX / numeral_px, 85, 280)
        ink = _web_copy(ink, int(coarsest * (300 / coarsest) ** rng.random()), rng)
    return ink ** np.float32(rng.uniform(0.7, 1.3))


def _noise(shape: tuple[int, ...], grains: int, rng: np.random.Generator) -> Floats:
    """Smooth noise from 0 to 1, with this many grains across."""
    return cv2.resize(rng.random((grains, grains), np.float32), shape)


def _mottled(ink: Floats, rng: np.random.Generator) -> Floats:
    return ink * (0.35 + 0.65 * _noise(ink.shape, int(rng.choice([12, 48, 160])), rng))


def _from_a_failing_pen(ink: Floats, rng: np.random.Generator) -> Floats:
    """Short stretches of every line are missing. A worn photocopy breaks a rim into dashes in the same way."""
    flow = _noise(ink.shape, int(rng.integers(45, 150)), rng)
    return ink * np.clip((flow - rng.uniform(0.15, 0.36)) / rng.uniform(0.05, 0.3), 0, 1).astype(np.float32)


def _photocopied(ink: Floats, rng: np.random.Generator) -> Floats:
    """Pure black and white, with thin lines broken and joins filled in."""
    soft = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.1))
    soft /= np.percentile(soft[soft > 0.05], 70) if soft.max() > 0.05 else 1
    threshold = rng.uniform(0.2, 0.45) + rng.uniform(0.1, 0.55) * _noise(ink.shape, int(rng.choice([60, 130])), rng)
    return cv2.GaussianBlur((soft > threshold).astype(np.float32), (0, 0), 0.5)


def _ruled(ink: Floats, rng: np.random.Generator) -> Floats:
    spacing, strength = int(rng.integers(14, 50)), rng.uniform(0.08, 0.35)
    ruling = np.zeros_like(ink)
    ruling[rng.integers(spacing) :: spacing] = strength
    first_column = rng.integers(spacing)
    if rng.random() < 0.5:  # squared paper
        ruling[:, first_column::spacing] = strength
    return np.maximum(ink, ruling)


def _with_show_through(ink: Floats, rng: np.random.Generator) -> Floats:
    """Blurred lines of print from the other side of the sheet."""
    spacing = rng.uniform(12, 36)
    rows = (np.arange(len(ink)) + rng.uniform(0, spacing)) % spacing < 0.4 * spacing
    letters = np.maximum(_noise(ink.shape, int(rng.integers(70, 150)), rng) - 0.35, 0) * rows[:, None]
    return np.maximum(ink, letters * np.float32(rng.uniform(0.1, 0.4)))


def _speckled(ink: Floats, rng: np.random.Generator) -> Floats:
    ink = ink.copy()
    for x, y in rng.integers(len(ink), size=(rng.integers(5, 70), 2)):
        ink[y : y + rng.integers(1, 4), x : x + rng.integers(1, 4)] = rng.uniform(0.3, 1)
    return ink


def _cut_off(ink: Floats, rng: np.random.Generator) -> Floats:
    """A sliver of the rim lost at the edge of the picture."""
    ink = ink.copy()
    np.rot90(ink, int(rng.integers(4)))[: int(len(ink) * rng.uniform(0.04, 0.075))] = 0
    return ink


def _web_copy(ink: Floats, side: int, rng: np.random.Generator) -> Floats:
    """Shrunk to `side` pixels, perhaps compressed, and enlarged again."""
    small = cv2.resize(ink, (side, side), interpolation=cv2.INTER_AREA)
    small /= max(float(small.max()), 1e-3)
    if rng.random() < 0.5:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 90))]
        encoded = cv2.imencode(".jpg", (255 - 220 * small).astype(np.uint8), quality)[1]
        small = (255 - np.asarray(cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE), np.float32)) / 220
    return np.maximum(cv2.resize(small, ink.shape) - np.float32(rng.uniform(0.03, 0.1)), 0)
