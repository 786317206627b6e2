"""A typeface that prints Latin, Greek and Cyrillic names."""

from functools import cache
from pathlib import Path

import matplotlib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"


@cache
def register_fonts() -> frozenset[int]:
    """Returns the code points that can be printed. matplotlib, which captum needs, brings the files."""
    fonts = [
        TTFont(name, Path(matplotlib.get_data_path()) / "fonts" / "ttf" / f"{name}.ttf") for name in (REGULAR, BOLD)
    ]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    return frozenset(fonts[0].face.charToGlyph)


def printable(text: str) -> str:
    """A character that the typeface lacks is spelt as its code point, and not lost as an empty box."""
    known = register_fonts()
    return "".join(c if ord(c) in known else " " if c.isspace() else f"[U+{ord(c):04X}]" for c in text)
