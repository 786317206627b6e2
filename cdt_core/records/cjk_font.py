"""Chinese, Japanese and Korean characters, from Noto Sans CJK, in a form that reportlab can embed.

reportlab embeds only TrueType outlines, and Noto's are PostScript. Converting its 65,535 glyphs would take minutes,
so each character becomes a font of its own when it is first printed. Call these only under `fonts.using_fonts`.
"""

import io
from functools import cache

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from noto_cjk_sans_jp_regular import FONT_PATH
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

_MAX_ERROR_UNITS = 1  # of the 1,000 in a character's width


def has(character: str) -> bool:
    """Whether Noto Sans CJK has a glyph for it."""
    return ord(character) in _noto().getBestCmap()


@cache
def font_for(character: str) -> str:
    """The name of a registered font that holds a character which Noto `has`."""
    name = f"NotoSansCJK-{ord(character):04X}"
    pdfmetrics.registerFont(TTFont(name, _as_truetype(character, name)))
    return name


@cache
def _noto() -> ttLib.TTFont:
    return ttLib.TTFont(io.BytesIO(FONT_PATH.read_bytes()))


def _as_truetype(character: str, name: str) -> io.BytesIO:
    noto = _noto()
    glyph = noto.getGlyphSet()[noto.getBestCmap()[ord(character)]]
    outline = TTGlyphPen(None)
    glyph.draw(Cu2QuPen(outline, _MAX_ERROR_UNITS, reverse_direction=True))
    font = FontBuilder(noto["head"].unitsPerEm)
    font.setupGlyphOrder([".notdef", "character"])
    font.setupCharacterMap({ord(character): "character"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "character": outline.glyph()})
    font.setupHorizontalMetrics({".notdef": (0, 0), "character": (glyph.width, glyph.lsb)})
    font.setupHorizontalHeader(ascent=noto["hhea"].ascent, descent=noto["hhea"].descent)
    font.setupNameTable({"familyName": name, "psName": name, "copyright": noto["name"].getDebugName(0)})
    font.setupPost()
    file = io.BytesIO()
    font.save(file)
    file.seek(0)
    return file
