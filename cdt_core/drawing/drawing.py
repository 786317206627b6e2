"""A drawing as it arrives: pen strokes or an image. x runs right and y runs down."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from cdt_core.clock.statements import Note

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Pixels = NDArray[np.uint8]
MM_PER_INCH = 25.4


@dataclass(frozen=True, eq=False)
class Stroke:
    """One pen-down to pen-up: points (n, 2), and optionally times (n,) and pressures (n,)."""

    points: Floats
    times_ms: Floats | None = None
    pressures: Floats | None = None


@dataclass(frozen=True)
class Circle:
    x: float
    y: float
    radius: float

    def outline(self, count: int = 97) -> Floats:
        turn = np.linspace(0, 2 * np.pi, count)
        return np.column_stack([self.x + self.radius * np.sin(turn), self.y - self.radius * np.cos(turn)])


@dataclass(frozen=True, eq=False)
class Drawing:
    """Either `strokes`, or `image`: a grey page (height, width) with 255 for white.

    `mm_per_pixel` is given only for an image whose resolution can be trusted. `elsewhere_ms` has the start and
    end of each stroke that was drawn meanwhile outside a clock's crop. Its shape is not kept, since it may be a name.
    `notes` say what the loader did to the file. `colours` (height, width, 3) is a colour image's page in RGB, often
    smaller than `image`: it only has to tell one ink from another.
    """

    strokes: tuple[Stroke, ...] = ()
    image: Pixels | None = None
    printed_circle: Circle | None = None
    device: str | None = None
    undone_strokes: int = 0
    label: str | None = None
    mm_per_pixel: float | None = None
    elsewhere_ms: tuple[tuple[float, float], ...] = ()
    notes: tuple[Note, ...] = ()
    colours: Pixels | None = None

    @property
    def timed(self) -> bool:
        """Whether the strokes carry times that span a duration."""
        times = [stroke.times_ms for stroke in self.strokes if stroke.times_ms is not None]
        return bool(times) and len(times) == len(self.strokes) and bool(times[-1][-1] > times[0][0])

    def lines(self) -> list[Floats]:
        """Everything on the paper as polylines, the printed circle first."""
        printed = [self.printed_circle.outline()] if self.printed_circle else []
        return printed + [stroke.points for stroke in self.strokes]

    def moved(self, matrix: Floats) -> "Drawing":
        """The strokes and printed circle under a (3, 3) similarity transform."""

        def move(points: Floats) -> Floats:
            return points @ matrix[:2, :2].T + matrix[:2, 2]

        circle = self.printed_circle
        if circle:
            x, y = move(np.array([circle.x, circle.y]))
            circle = Circle(float(x), float(y), circle.radius * float(np.hypot(*matrix[0, :2])))
        strokes = tuple(replace(stroke, points=move(stroke.points)) for stroke in self.strokes)
        return replace(self, strokes=strokes, printed_circle=circle)
