"""Names and notes in a PDF, in the scripts that people type them in."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

import matplotlib
from arabic_reshaper import ArabicReshaper
from bidi import get_display
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from cdt_core.records import cjk_font

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
_RIGHT_TO_LEFT = ("R", "AL")
# DejaVu Sans has no sign for the one whole word that the default would join.
_ARABIC = ArabicReshaper({"delete_harakat": False, "shift_harakat_position": True, "ARABIC LIGATURE ALLAH": False})
_building = threading.Lock()


@contextmanager
def using_fonts() -> Iterator[None]:
    """Build every PDF inside this. reportlab's fonts are shared by the process, and keep state during a build."""
    with _building:
        register_fonts()
        yield


@cache
def register_fonts() -> frozenset[int]:
    """Returns the code points that DejaVu Sans can print. matplotlib, which captum needs, brings its files."""
    folder = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    regular, bold = TTFont(REGULAR, folder / f"{REGULAR}.ttf"), TTFont(BOLD, folder / f"{BOLD}.ttf")
    for font in (regular, bold):
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    return frozenset(regular.face.charToGlyph)


def markup(text: str, font_size: float, width: float) -> str:
    """Plain text as a Paragraph's markup, for lines of at most `width` points.

    A Paragraph runs left to right. So text with Hebrew or Arabic in it is joined up, broken into lines and put in
    its visual order here.
    """
    register_fonts()
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    lines = [text]
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in text):
        lines = [get_display(line) for line in simpleSplit(_ARABIC.reshape(text), REGULAR, font_size, width)]
    return "<br/>".join("".join(map(_character, line)) for line in lines)


def not_embedded(text: str) -> str:
    """Its characters that no font has, once each."""
    printed = dict.fromkeys("".join(unicodedata.normalize("NFC", text).split()))
    return "".join(one for one in printed if ord(one) not in register_fonts() and not cjk_font.has(one))


def _character(character: str) -> str:
    """One that no font has is spelt as its code point, and not lost as an empty box."""
    if ord(character) in register_fonts():
        return escape(character)
    if cjk_font.has(character):
        return f'<font name="{cjk_font.font_for(character)}">{character}</font>'
    return f"[U+{ord(character):04X}]"
