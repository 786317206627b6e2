"""The generator's own characters, so that tests and samples need no data.

A shape is strokes parted by ";". A stroke is smooth runs parted by "|", which meet at corners.
A run is points "xy" in tenths of the height, y downwards, with "a" for ten.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy.interpolate import CubicSpline

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import arc_lengths

Glyph = list[Floats]
GlyphSource = Callable[[str, np.random.Generator], Glyph]

# The first shape of each character is the plainest one.
_SHAPES = {
    "0": ["30 12 05 18 3a 58 65 52 30", "40 11 05 2a 57 63 40 21", "21 05 2a 66 51 30", "30 05 3a 65 41 12"],
    "1": [
        "00 0a", "10 05 0a", "00 15 0a", "03 30|30 3a", "05 23 40|40 4a", "08 24 40|40 45 5a", "02 20|20 2a",
        "12 30|30 3a;0a 6a", "06 34 50|50 45 4a", "04 22 30|30 25 2a|2a 39", "00 0a", "07 30|30 3a",
    ],
    "2": [
        "02 20 51 53 27 0a|0a 6a", "01 30 52 37 1a 09 18 49 7a", "11 30 42 0a|0a 39 89", "00 50|50 0a|0a 6a",
        "13 01 30 53 38 0a|0a 28 5a 79", "01 20 32 26 09 2a 79", "02 30 42 28 0a|0a 47 97", "10 31 35 1a|1a 08 28 6a",
    ],
    "3": [
        "01 30 52 25|25 56 58 3a 09", "00 50|50 24|24 56 58 3a 09", "11 40 52 24|24 55 67 49 0a",
        "01 30 41 13|13 44 56 0a", "10 41 24|24 46 39 0a", "02 20 51 43 15|15 45 67 4a 19",
    ],
    "4": [
        "20 06|06 76;52 5a", "50 07|07 77;50 5a", "00 05|05 55;50 5a", "30 14 07 37 76;55 5a", "4a 40|40 06|06 76",
        "10 04 25 53|52 4a", "30 06|06 35 56|56 5a", "20 05 17 57|55 5a", "40 07|07 66;44 3a", "10 06 26 55|55 57 4a",
        "30 07 28 77;56 5a", "20 07|07 35 45|45 4a", "30 05 16 64|52 3a",
    ],
    "5": [
        "60 10|10 04|04 34 56 49 2a 09", "10 04|04 44 57 3a 09;10 70", "60 20 12 35 47 2a 09", "21 14 45 48 0a;21 80",
        "10 14|14 44 48 1a;22 61", "70 21|21 25 47 3a 0a", "20 14 46 39 0a;31 90",
    ],
    "6": [
        "40 13 07 2a 59 56 35 07", "30 04 08 3a 57 35 17 1a", "50 22 07 2a 48 36 18", "10 05 19 4a 67 45 27 29",
        "60 31 05 09 3a 58 46 06", "20 06 1a 59 57 27 08",
    ],
    "7": [
        "00 60|60 2a", "00 50|50 2a;05 75", "02 00|00 60|60 35 3a", "01 20 50|50 45 3a;16 75", "01 40|40 3a;06 66",
        "00 21 60|60 2a;15 65", "03 11 50|50 4a", "00 40|40 36 2a|2a 17 06|06 65",
        "02 10 41|41 26 0a|0a 28 57", "01 30 42 0a;17 57", "03 10|10 22 50|50 3a", "00 40|40 1a|1a 06|06 66",
    ],
    "8": [
        "51 30 02 35 58 3a 08 35 52 51", "30 12 34 52 30;34 07 3a 67 34", "40 11 24 47 2a 08 34 60",
        "41 20 02 36 39 1a 08 25 61", "20 02 25 47 3a 18 34 41 20", "41 20 12 35 38 1a 09 35 50",
        "31 10 02 25 28 0a 08 24 40",
    ],
    "9": [
        "51 30 02 24 52|51 55 4a", "51 20 03 25 52|51 56 49 2a 09", "50 11 04 34 51|51 3a", "34 03 10 41 55 3a",
        "41 20 02 24 42|42 47 3a 0a", "40 12 03 24 41|41 4a", "52 30 02 15 54|52 57 3a 19", "40 12 04 33 41|41 "
        "46 3a 09",
        "41 20 02 13 42|42 46 3a",
    ],
    "I": ["00 0a"],
    "V": ["00 3a|3a 60"],
    "X": ["00 6a;60 0a"],
    ":": ["03 04;07 08"],
    ".": ["09 0a"],
    "c": ["64 33 06 3a 69"],
    "l": ["10 0a 29"],
    "o": ["34 07 3a 67 34"],
    "k": ["00 0a;54 07|07 5a"],
    "t": ["20 29 4a;04 54"],
    "e": ["07 56 34 06 2a 59"],
    "n": ["04 0a|0a 15 44 5a"],
    "a": ["55 34 07 2a 56|54 59 6a"], "b": ["00 0a|0a 15 44 57 3a 0a"], "d": ["55 34 07 2a 57|50 5a"],
    "f": ["40 21 2a;05 45"], "h": ["00 0a|0a 15 44 5a"], "i": ["04 0a;01 02"], "m": ["04 0a|0a 14 35 3a|3a 44 75 7a"],
    "p": ["03 0a;04 33 45 27 06"], "r": ["04 0a|0a 15 44"], "s": ["44 14 16 48 2a 09"], "u": ["04 09 2a 47|44 5a"],
    "v": ["04 2a|2a 54"], "w": ["04 2a|2a 45|45 6a|6a 84"], "y": ["03 27;53 1a"],
    "A": ["0a 30|30 6a;16 56"], "C": ["61 30 05 3a 69"], "D": ["00 0a;00 41 65 49 0a"],
    "E": ["50 00|00 0a|0a 5a;05 45"], "F": ["50 00|00 0a;05 45"], "H": ["00 0a;60 6a;05 65"],
    "K": ["00 0a;50 05|05 6a"], "L": ["00 0a|0a 5a"],
    "M": ["0a 10|10 46|46 70|70 8a"], "N": ["0a 00|00 6a|6a 60"], "O": ["40 11 05 3a 76 61 30"],
    "P": ["00 0a;00 41 53 35 05"], "R": ["00 0a;00 41 43 05|05 6a"], "S": ["51 30 02 35 58 3a 09"],
    "T": ["00 70;30 3a"], "U": ["00 07 3a 67 60"], "W": ["00 2a|2a 43|43 6a|6a 80"], "?": ["02 30 52 25 27;29 2a"],
    # Numerals of other scripts, which the reader must learn not to take for Western ones.
    "٠": ["05 16"], "١": ["00 15 1a"], "٢": ["2a 15 00|00 23 42 50"], "٣": ["2a 15 00|00 23 31|31 43 60"],
    "٤": ["40 12 44|44 08 2a 59"], "٥": ["31 07 2a 58 31"], "٦": ["00 21 40|40 45 5a"], "٧": ["00 25 3a|3a 45 60"],
    "٨": ["0a 25 30|30 45 6a"], "٩": ["44 14 02 20 42|42 5a"],
    "一": ["05 a5"], "二": ["22 82;08 a8"], "三": ["11 91;25 85;09 a9"],
    "四": ["01 0a;01 91|91 9a;0a 9a;31 26;61 66 86"],
    "五": ["10 90;40 3a;15 75|75 7a;0a aa"], "六": ["40 52;03 a3;35 0a;65 9a"], "七": ["05 a3;40 49 6a 9a"],
    "八": ["31 26 0a;60 76 aa"], "九": ["30 36 0a;03 63|63 69 8a a8"], "十": ["05 a5;50 5a"],
}  # fmt: skip


def plain_glyph(character: str, _rng: np.random.Generator) -> Glyph:
    """The character as a schoolbook has it: height 1, centred on the origin."""
    return _parse(_SHAPES[character][0])


def any_glyph(character: str, rng: np.random.Generator) -> Glyph:
    """One of the many ways in which people write the character."""
    shapes = _SHAPES[character]
    return _parse(shapes[rng.integers(len(shapes))])


@cache
def _parse(shape: str) -> Glyph:
    strokes = [np.concatenate([_smooth(run) for run in stroke.split("|")]) for stroke in shape.split(";")]
    points = np.concatenate(strokes)
    middle = np.array([points[:, 0].max() / 2, 0.5])
    return [stroke - middle for stroke in strokes]


def _smooth(run: str) -> Floats:
    knots = np.array([[int(digit, 11) for digit in point] for point in run.split()]) / 10
    along = arc_lengths(knots)
    spline = CubicSpline(along, knots, bc_type="natural")
    return spline(np.linspace(0, along[-1], 3 + int(along[-1] * 10)))
