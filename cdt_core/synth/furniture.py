"""What shares a page with a clock: print, tables, stamps, other tasks of a battery, and things on the desk.

Each function draws into `ink`, a view of one free rectangle of a page on which ink is bright.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import bounds, heading, rotation
from cdt_core.drawing.raster import draw_lines
from cdt_core.synth.clutter import WORDS
from cdt_core.synth.glyphs import Glyph, any_glyph
from cdt_core.synth.handwriting import Handwriting
from cdt_core.synth.marks import line, scribble, through

_FONT = cv2.FONT_HERSHEY_SIMPLEX
_FONT_PX = 22  # the height of a capital at scale 1
_LETTERS = list("eeettaaooiinnsshrdlcumwfgypb     ")


@dataclass(frozen=True, eq=False)
class Tools:
    """`level` is the ink's strength, to 255, and `pen` its width in pixels."""

    rng: np.random.Generator
    level: int
    pen: float
    doodles: Sequence[Glyph]

    def draw(self, ink: Pixels, lines: Sequence[Floats]) -> None:
        draw_lines(ink, lines, self.level, self.pen + 1)

    def draw_to_fit(self, ink: Pixels, lines: Glyph) -> None:
        low, high = bounds(lines)
        size = np.array(ink.shape[::-1])
        scale = 0.94 * (size / (high - low + 1e-6)).min()
        self.draw(ink, [(stroke - (low + high) / 2) * scale + size / 2 for stroke in lines])

    def type(self, ink: Pixels, text: str, centre: Floats, height: float) -> None:
        (width, tall), _ = cv2.getTextSize(text, _FONT, height / _FONT_PX, 1)
        corner = (round(centre[0] - width / 2), round(centre[1] + 0.4 * tall))
        cv2.putText(ink, text, corner, _FONT, height / _FONT_PX, self.level, 1, cv2.LINE_AA)


def paragraph(ink: Pixels, tools: Tools) -> None:
    rng = tools.rng
    height = rng.uniform(4, 9) if rng.random() < 0.8 else rng.uniform(9, 24)
    for y in np.arange(1.2 * height, len(ink), height * rng.uniform(1.7, 3.5)):
        text = "".join(rng.choice(_LETTERS, int(ink.shape[1] / height * rng.uniform(0.6, 1.5)) + 1)).capitalize()
        cv2.putText(ink, text, (0, round(y)), _FONT, height / _FONT_PX, tools.level, 1, cv2.LINE_AA)


def table(ink: Pixels, tools: Tools) -> None:
    rng = tools.rng
    height, width = np.array(ink.shape) - 1
    if rng.random() < 0.6:
        paragraph(ink, tools)
    rows = [np.array([[0, y], [width, y]]) for y in np.linspace(0, height, rng.integers(2, 9))]
    columns = [np.array([[x, 0], [x, height]]) for x in np.linspace(0, width, rng.integers(2, 6))]
    tools.draw(ink, rows + columns)


def circle(centre: Floats, radius: float | Floats) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 72)
    return centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])


def stamp(ink: Pixels, tools: Tools) -> None:
    """A round stamp or logo: rings, lettering round the rim, and a word or an emblem in the middle."""
    rng = tools.rng
    centre = np.array(ink.shape[::-1]) / 2
    radius = min(0.95 * centre.min(), rng.uniform(25, 90))
    rings = [1.0, rng.uniform(0.9, 0.96), rng.uniform(0.55, 0.7)]
    tools.draw(ink, [circle(centre, radius * ring) for ring in rings if ring == 1 or rng.random() < 0.6])
    if rng.random() < 0.6:
        for angle in np.arange(0, rng.uniform(200, 360), rng.uniform(9, 15)):
            tools.type(ink, str(rng.choice(_LETTERS)).upper(), centre + 0.8 * radius * heading(angle), 0.16 * radius)
    emblem = rng.random()
    if emblem < 0.6:
        for row in ([0.0], [-0.2, 0.2], [-0.3, 0, 0.3])[rng.integers(3)]:
            word = "".join(rng.choice(_LETTERS, rng.integers(3, 9))).upper()
            tools.type(ink, word, centre + np.array([0, row * radius]), min(1.3 * radius / len(word), 0.4 * radius))
    else:
        step = rng.choice([90, 144, 120])
        corners = np.array([centre + 0.5 * radius * heading(step * index) for index in range(6)])
        arms = [corners[[0, 2]], corners[[1, 3]]] if step == 90 else [corners]
        draw_lines(ink, arms, tools.level, radius * rng.uniform(0.03, 0.25))
    if rng.random() < 0.5:
        ink[:] = ink * cv2.resize(rng.uniform(0.2, 1, (9, 9)), ink.shape[::-1])


def typeset_clock(ink: Pixels, tools: Tools) -> Floats:
    """The model on a copy form. Returns its rim."""
    rng = tools.rng
    centre = np.array(ink.shape[::-1]) / 2
    radius = 0.95 * centre.min()
    rim = circle(centre, radius)
    tools.draw(ink, [rim])
    reach = rng.uniform(0.72, 0.86)
    height = radius * rng.uniform(0.1, 0.2)
    for value in range(1, 13):
        tools.type(ink, str(value), centre + reach * radius * heading(30 * value), height)
    if rng.random() < 0.5:
        ticks = [heading(angle) for angle in range(0, 360, int(rng.choice([6, 30])))]
        tools.draw(ink, [centre + radius * np.outer([0.94, 1], tick) for tick in ticks])
    for length in (rng.uniform(0.4, 0.55), rng.uniform(0.6, 0.8)):
        hand = np.array([centre, centre + length * radius * heading(rng.uniform(0, 360))])
        draw_lines(ink, [hand], tools.level, tools.pen * rng.uniform(1, 2.5) + 1)
    return rim


def cube_or_pentagons(ink: Pixels, tools: Tools) -> None:
    rng = tools.rng
    bow = rng.choice([0.0, 0.03])
    if rng.random() < 0.6:
        front = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]], float)
        back = front + rng.uniform(0.2, 0.45, 2) * [1, -1]
        shapes = [list(front), list(back), *([a, b] for a, b in zip(front, back, strict=True))]
    else:
        pentagon = np.array([heading(72 * corner + 18) for corner in range(6)])
        shapes = [list(pentagon), list(-pentagon + [1.4, 0.2])]
    tools.draw_to_fit(ink, [through(corners, rng, bow) for corners in shapes])


def trail(ink: Pixels, tools: Tools) -> None:
    """The ringed numbers and letters of a trail-making task, perhaps joined up."""
    rng = tools.rng
    size = np.array(ink.shape[::-1])
    radius = max(size.min() * rng.uniform(0.035, 0.085), 4)
    spots: list[Floats] = []
    for spot in rng.uniform(0.1, 0.9, (rng.integers(10, 30), 2)) * size:
        if all(np.hypot(*(spot - other)) > 3 * radius for other in spots):
            spots.append(spot)
    if rng.random() < 0.4:
        tools.draw(ink, [through(spots[: rng.integers(2, 12)] + spots[-1:], rng)])
    for spot in spots:
        cv2.circle(ink, spot.astype(int).tolist(), int(radius), 0, cv2.FILLED)
        tools.type(ink, str(rng.choice(list("123456789ABCDE"))), spot, radius * rng.uniform(0.7, 1.1))
    tools.draw(ink, [circle(spot, radius) for spot in spots])


def barcode(ink: Pixels, tools: Tools) -> None:
    """A patient's sticker: bars over a few lines of print, in a frame."""
    rng = tools.rng
    sticker = ink[: int(len(ink) * rng.uniform(0.4, 0.8))]
    height, width = np.array(sticker.shape) - 1
    paragraph(sticker, tools)
    sticker[: height // 2] = tools.level * rng.integers(2, size=width // 2 + 1).repeat(2)[: width + 1]
    tools.draw(ink, [np.array([[0, 0], [width, 0], [width, height], [0, height], [0, 0]])])


def animal(ink: Pixels, tools: Tools) -> None:
    """An outline made of ovals, like the pictures of a naming task."""
    rng = tools.rng
    body = circle(np.zeros(2), np.array([1, rng.uniform(0.45, 0.8)]))
    head = circle(np.array([rng.choice([-1.1, 1.1]), rng.uniform(-1, -0.4)]), rng.uniform(0.3, 0.5))
    legs = [np.array([[x, 0.4], [x, rng.uniform(1.1, 1.5)]]) for x in (-0.7, -0.35, 0.35, 0.7)]
    tools.draw_to_fit(ink, [body, head, *legs])


def doodle(ink: Pixels, tools: Tools) -> None:
    if not tools.doodles:
        return animal(ink, tools)
    return tools.draw_to_fit(ink, tools.doodles[int(tools.rng.integers(len(tools.doodles)))])


def handwritten_note(ink: Pixels, tools: Tools) -> None:
    """An examiner's words, figures, tick or signature."""
    rng = tools.rng
    hand = Handwriting(any_glyph, 0.5, rng)
    choice = rng.random()
    if choice < 0.15:
        strokes = [through([np.array([0, 0.0]), np.array([0.5, 1]), np.array([2, -1])], rng)]
    elif choice < 0.3:
        strokes = [scribble(np.zeros(2), 1, rng) * [1, 0.8] + np.linspace([0, 0], [rng.uniform(3, 7), 0], 60)]
    elif choice < 0.65:
        strokes = hand.write(" ".join(str(number) for number in rng.integers(1, 32, rng.integers(1, 5))))
    else:
        strokes = hand.write(" ".join(rng.choice(WORDS, rng.integers(1, 3))))
    tools.draw_to_fit(ink[: int(rng.uniform(12, 50))], strokes)


def chart(ink: Pixels, tools: Tools) -> None:
    rng = tools.rng
    values = rng.random(rng.integers(8, 70)) ** 3
    curve = np.column_stack([np.linspace(0, 1.5, len(values)), 1 - values])
    tools.draw_to_fit(ink, [np.array([[0, 0], [0, 1], [1.5, 1]]), curve])


def icons(ink: Pixels, tools: Tools) -> None:
    """Tick boxes, buttons, punched holes or a matrix code."""
    rng = tools.rng
    side = int(min(*ink.shape, rng.uniform(10, 60)))
    if rng.random() < 0.3:
        ink[:side, :side] = cv2.resize(tools.level * rng.integers(2, size=(15, 15), dtype=np.uint8), (side, side))
        return
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    shape = (circle(np.zeros(2), 1) if rng.random() < 0.6 else square) * min(side / 2 - 1, 14)
    across = np.arange(side / 2, ink.shape[1], side * rng.uniform(1.3, 5))
    tools.draw(ink, [shape + np.array([x, side / 2]) for x in across])


def desk_thing(ink: Pixels, tools: Tools) -> None:
    """What is left of a pen, a thumb or the table's corner once the paper's own shade is taken away."""
    rng = tools.rng
    size = np.array(ink.shape[::-1])
    ends = rng.uniform(0, 1, (3, 2)) * size
    choice = rng.random()
    if choice < 0.4:
        draw_lines(ink, [line(ends[0] / size, ends[1] / size, rng, 0) * size], tools.level, rng.uniform(5, 22))
    elif choice < 0.7:
        cv2.fillConvexPoly(ink, (ends[0] + (ends - ends[0]) * 0.4).astype(np.int32), tools.level)
    else:
        thumb = circle(np.zeros(2), np.array([0.5, 0.22]) * size.min()) @ rotation(rng.uniform(0, 180))
        tools.draw(ink, [thumb[: rng.integers(25, 55)] + size / 2])


# Each kind, and how often it is chosen.
FURNITURE: dict[Callable[[Pixels, Tools], None], float] = {
    paragraph: 5, table: 2, stamp: 3, cube_or_pentagons: 1.5, trail: 2.5, animal: 1, doodle: 2, handwritten_note: 3,
    chart: 0.6, icons: 1.2, desk_thing: 1.2, barcode: 0.6,
}  # fmt: skip
