"""Whole generated pages, from a close-up of one clock to a cluttered form, with the place of every clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import bounds, rotation
from cdt_core.drawing.raster import draw_lines
from cdt_core.synth import furniture
from cdt_core.synth.clock import SynthClock
from cdt_core.synth.furniture import FURNITURE, Tools
from cdt_core.synth.glyphs import Glyph

ClockMaker = Callable[[np.random.Generator], SynthClock]
_PLACING_ATTEMPTS = 12
_OVAL_SHARE = 0.15


@dataclass(frozen=True, eq=False)
class TrueClock:
    """`outline` (n, 2) is the convex hull of its ink in page pixels. `typeset` marks a form's printed model."""

    outline: Floats
    typeset: bool


@dataclass(frozen=True, eq=False)
class SynthPage:
    """`ink` is bright on black."""

    ink: Pixels
    clocks: list[TrueClock]


def generate_page(
    shape: tuple[int, int], make_clock: ClockMaker, doodles: Sequence[Glyph], rng: np.random.Generator
) -> SynthPage:
    """A page of `shape` (height, width) pixels, which should be some 600 to 800 each."""
    page = _Page(shape, make_clock, doodles, rng)
    kind = rng.random()
    if kind < 0.27:
        page.close_up()
    elif kind < 0.31:
        page.grid_of_clocks()
    else:
        page.form()
    page.add_lines()
    return _photographed(SynthPage(page.ink, page.clocks), rng) if kind > 0.31 else SynthPage(page.ink, page.clocks)


class _Page:
    def __init__(
        self, shape: tuple[int, int], make_clock: ClockMaker, doodles: Sequence[Glyph], rng: np.random.Generator
    ) -> None:
        self.ink = np.zeros(shape, np.uint8)
        self.clocks: list[TrueClock] = []
        self._taken = np.zeros(shape, bool)
        self._size = np.array(shape[::-1])
        self._make_clock, self._doodles, self._rng = make_clock, doodles, rng

    def close_up(self) -> None:
        rng = self._rng
        side = self._size.min() * (rng.uniform(0.85, 1.0) if rng.random() < 0.6 else rng.uniform(0.4, 1.2))
        slack = np.abs(self._size - side) / 2 + 0.02 * side
        self._draw_clock(self._size / 2 + slack * rng.uniform(-1, 1, 2), side, pen=np.exp(rng.uniform(0.3, 2.8)))
        self._add_furniture(rng.choice([0, 0, 0, 2]))

    def grid_of_clocks(self) -> None:
        columns = int(self._rng.integers(2, 8))
        cell = self._size[0] / columns
        share = self._rng.uniform(0.75, 0.97)
        some = [self._make_clock(self._rng) for _ in range(4)]
        for row in range(int(self._size[1] / cell)):
            for column in range(columns):
                centre = (np.array([column, row]) + 0.5) * cell
                self._draw_clock(centre, share * cell, 1.0, some[self._rng.integers(len(some))])

    def form(self) -> None:
        rng = self._rng
        count = rng.choice(4, p=[0.12, 0.6, 0.24, 0.04])
        has_model = rng.random() < 0.2
        widest = 0.85 if count + has_model < 2 else 0.58
        usual = self._size.min() * rng.uniform(0.17, widest)
        if has_model and (area := self._free_area(np.full(2, usual * rng.uniform(0.7, 1.1)))):
            rim = furniture.typeset_clock(self.ink[area], self._tools(printed=True))
            self.clocks.append(TrueClock(rim + np.array([area[1].start, area[0].start]), typeset=True))
        for _ in range(count):
            side = usual * rng.uniform(0.65, 1.1)
            if area := self._free_area(np.full(2, side)):
                centre = np.array([area[1].start, area[0].start]) + side / 2
                count_before = len(self.clocks)
                self._draw_clock(centre, side, pen=rng.uniform(0.4, 2.6))
                if rng.random() < 0.3 and len(self.clocks) > count_before:
                    self._draw_frame(self.clocks[-1].outline)
        self._add_furniture(rng.choice([0, 2, 5, 10, 18]))

    def add_lines(self) -> None:
        """Folds, streaks, the sheet's edges, what is left of ruling, and print from the other side."""
        rng, size = self._rng, self._size
        for _ in range(rng.choice([0, 0, 0, 1, 2, 4])):
            through_point = rng.uniform(0, 1, 2) * size
            direction = np.array([0, 2.0 * size.max()]) @ rotation(rng.choice([0, 90]) + rng.normal(0, 3))
            self._tools().draw(self.ink, [np.array([through_point - direction, through_point + direction])])
        if rng.random() < 0.08:
            rows = [np.array([[0, y], [size[0], y + 5]]) for y in np.arange(0, size[1], rng.uniform(12, 40))]
            ruling = np.zeros_like(self.ink)
            draw_lines(
                ruling, rows + [row[:, ::-1] for row in rows if len(rows) % 3 == 0], int(rng.uniform(20, 130)), 1
            )
            np.maximum(self.ink, ruling, out=self.ink)
        if rng.random() < 0.1:
            behind = np.zeros_like(self.ink)
            furniture.paragraph(behind, replace(self._tools(), level=int(rng.uniform(20, 100))))
            np.maximum(self.ink, cv2.blur(behind, (3, 3)), out=self.ink)
        if rng.random() < 0.15:
            for x, y in (rng.random((rng.integers(10, 400), 2)) * size).astype(int):
                self.ink[y : y + 2, x : x + 2] = rng.integers(60, 255)

    def _tools(self, printed: bool = False) -> Tools:
        level = self._rng.uniform(170 if printed else 60, 255)
        return Tools(self._rng, int(level), self._rng.uniform(0.4, 2.4), self._doodles)

    def _draw_clock(self, centre: Floats, side: float, pen: float, clock: SynthClock | None = None) -> None:
        rng = self._rng
        clock = clock or self._make_clock(rng)
        printed = [furniture.circle(np.zeros(2), 1)] if clock.plan.face == "printed" else []
        drawn = [mark.points for mark in clock.marks]
        if not printed + drawn:
            return
        # A caption lies outside the face, and is no part of the clock.
        own = printed + [
            m.points for m in clock.marks if m.part != Part.TICK or np.hypot(*m.points.mean(axis=0)) < 1.15
        ]
        low, high = bounds(own or drawn)
        stretch = rng.uniform(0.6, 1, 2) if rng.random() < _OVAL_SHARE else np.ones(2)
        scale = side * stretch / max(((high - low) * stretch).max(), 1.0)
        shift = centre - scale * (low + high) / 2
        level = rng.uniform(150, 255) if rng.random() < 0.7 else rng.uniform(45, 150)
        draw_lines(self.ink, [line * scale + shift for line in drawn], int(level), pen + 1)
        draw_lines(self.ink, [line * scale + shift for line in printed], 255, pen * rng.uniform(1, 2) + 1)
        outline = cv2.convexHull((np.concatenate(own or drawn) * scale + shift).astype(np.float32))[:, 0]
        self.clocks.append(TrueClock(outline, typeset=False))
        x, y, width, height = cv2.boundingRect(outline)
        self._taken[max(y, 0) : y + height, max(x, 0) : x + width] = True

    def _draw_frame(self, outline: Floats) -> None:
        """A box for the answer, which the clock may touch or cross."""
        low, high = bounds([outline])
        gaps = (high - low) * self._rng.triangular(-0.06, 0.02, 0.6, (2, 2))
        (left, top), (right, bottom) = low - gaps[0], high + gaps[1]
        corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])
        self._tools(printed=True).draw(self.ink, [corners])

    def _add_furniture(self, count: int) -> None:
        rng = self._rng
        kinds, odds = list(FURNITURE), np.array(list(FURNITURE.values()))
        for index in rng.choice(len(kinds), count, p=odds / odds.sum()):
            size = self._size.min() * rng.uniform(0.08, 0.36) * rng.uniform(0.8, 1.25, 2)
            if kinds[index] in (furniture.paragraph, furniture.table):
                size = self._size * [rng.uniform(0.2, 0.95), 0.03 + 0.5 * rng.random() ** 3]
            elif kinds[index] is furniture.trail:
                size = self._size.min() * rng.uniform(0.2, 0.45, 2)
            if area := self._free_area(size):
                piece = np.zeros_like(self.ink[area])
                kinds[index](piece, self._tools())
                np.maximum(self.ink[area], piece, out=self.ink[area])

    def _free_area(self, size: Floats) -> tuple[slice, slice] | None:
        """The rows and columns of an empty rectangle of this width and height, now taken."""
        width, height = np.minimum(size, self._size - 1).astype(int)
        for _ in range(_PLACING_ATTEMPTS):
            x, y = self._rng.integers(self._size - [width, height])
            area = (slice(y, y + height), slice(x, x + width))
            if not self._taken[area][::4, ::4].any():
                self._taken[area] = True
                return area
        return None


def _photographed(page: SynthPage, rng: np.random.Generator) -> SynthPage:
    """A quarter of pages are seen askew."""
    if rng.random() > 0.25:
        return page
    size = np.array(page.ink.shape[::-1])
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    turn = rotation(rng.normal(0, 4) if rng.random() < 0.5 else rng.uniform(-45, 45))
    seen = (corners - size / 2) @ turn * rng.uniform(0.7, 0.95) + size / 2 + rng.normal(0, 0.035, (4, 2)) * size
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    ink = cv2.warpPerspective(page.ink, matrix, size.tolist())
    if rng.random() < 0.5:
        draw_lines(ink, [seen[[0, 1, 2, 3, 0]][: rng.integers(2, 6)]], int(rng.uniform(30, 200)), rng.uniform(1, 4))
    clocks = [
        replace(clock, outline=cv2.perspectiveTransform(clock.outline[None].astype(np.float32), matrix)[0])
        for clock in page.clocks
    ]
    return SynthPage(ink, clocks)
