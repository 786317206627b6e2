"""A whole picture is read, whatever is odd about its file. One that is cut short is refused."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, PngImagePlugin

import cdt_core
from cdt_core import UnreadableError
from cdt_core.io.load import open_document
from tests.clocks import clock, encoded

GOOD = Image.fromarray(clock().image().image)
JPEG_END = b"\xff\xd9"


def loaded(data):
    return open_document(data).load(0)


def same_page(data, sound):
    return np.array_equal(loaded(data).image, loaded(sound).image)


def exif_with_orientation(kind, count, value):
    """Beside it is a resolution written as text, which Pillow reads but cannot write back."""
    tags = struct.pack("<HHI4s", 0x0112, kind, count, value) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)


ORIENTATIONS = {"number": (3, 1, b"\6"), "text": (2, 2, b"6"), "byte": (1, 1, b"\6"), "undefined": (7, 1, b"6")}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("written_as", ORIENTATIONS)
def test_an_orientation_of_any_type_turns_the_page_and_its_colours(kind, written_as):
    page = Image.new("RGB", (80, 40), "white")
    page.paste("red", (0, 0, 20, 20))
    drawing = loaded(encoded(page, kind, exif=exif_with_orientation(*ORIENTATIONS[written_as])))
    assert drawing.image.shape == drawing.colours.shape[:2] == (80, 40)
    assert drawing.image[5, -5] < 100 and drawing.colours[5, -5, 1] < 50


@pytest.mark.parametrize("stated", [(2, 4, b"top"), (3, 1, b"\0"), (3, 1, b"\x63")])
def test_a_meaningless_orientation_turns_nothing(stated):
    assert same_page(encoded(GOOD, "JPEG", exif=exif_with_orientation(*stated)), encoded(GOOD, "JPEG"))


@pytest.mark.parametrize("brand", [b"mif1", b"msf1", b"miaf", b"MA1B"])
def test_an_avif_is_read_whichever_brand_comes_first(brand):
    sound = encoded(GOOD, "AVIF")
    assert same_page(sound[:8] + brand + sound[12:], sound)


def chunk(kind, body, checksum=None):
    return struct.pack(">I", len(body)) + kind + body + (checksum or struct.pack(">I", zlib.crc32(kind + body)))


LARGE = zlib.compress(b" " * 3_000_000)
METADATA = {
    "large text": chunk(b"zTXt", b"Raw profile type xmp\0\0" + LARGE),
    "large XMP": chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + LARGE),
    "large profile": chunk(b"iCCP", b"scanner\0\0" + LARGE),
    "many texts": chunk(b"zTXt", b"Comment\0\0" + zlib.compress(b" " * 1_000_000)) * 70,
    "a text's checksum": chunk(b"tEXt", b"Comment\0scan", b"oops"),
    "a resolution's checksum": chunk(b"pHYs", bytes(9), b"oops"),
    "a short resolution": chunk(b"pHYs", bytes(3)),
}


@pytest.mark.parametrize("flaw", METADATA)
@pytest.mark.parametrize("place", [33, -12], ids=["before the picture", "after it"])
def test_a_png_is_read_whatever_its_metadata_unless_it_is_cut(flaw, place):
    sound = encoded(GOOD)
    assert same_page(sound[:place] + METADATA[flaw] + sound[place:], sound)
    with pytest.raises(UnreadableError, match="cut short"):
        loaded(sound[:33] + METADATA[flaw] + sound[33 : len(sound) // 2])


def test_a_pngs_sound_metadata_is_still_used():
    texts = PngImagePlugin.PngInfo()
    texts.add_itxt("XML:com.adobe.xmp", '<x tiff:Orientation="6"/>', zip=True)
    drawing = loaded(encoded(GOOD.resize((80, 40)), pnginfo=texts, dpi=(300, 300)))
    assert (drawing.image.shape, drawing.mm_per_pixel) == ((80, 40), pytest.approx(25.4 / 300, rel=1e-3))


def test_a_png_with_a_damaged_header_gets_advice():
    sound = encoded(GOOD)
    with pytest.raises(UnreadableError, match="save it again"):
        loaded(sound[:29] + b"oops" + sound[33:])


JPEGS = {
    "grey": encoded(GOOD, "JPEG"),
    "colour": encoded(GOOD.convert("RGB"), "JPEG"),
    "optimised": encoded(GOOD, "JPEG", optimize=True),
    "progressive": encoded(GOOD.convert("RGB"), "JPEG", progressive=True),
    "restarts": encoded(GOOD, "JPEG", restart_marker_rows=1),
    "with a thumbnail": encoded(GOOD, "JPEG", comment=encoded(GOOD.resize((16, 16)), "JPEG")),
}


@pytest.mark.parametrize("kind", JPEGS)
@pytest.mark.parametrize("ending", [b"", b"\xff", bytes(500), JPEG_END + b"a trailer \xff\xda"], ids=list("abcd"))
def test_a_whole_jpeg_is_read_however_it_ends(kind, ending):
    data = JPEGS[kind][:-2]
    if kind == "optimised":  # its blank paper is itself coded as zeros, which padding cannot be told from
        ending = ending.strip(b"\0")
    assert same_page(data + ending, JPEGS[kind])


@pytest.mark.parametrize("kind", JPEGS)
@pytest.mark.parametrize("ending", [b"", b"\xff", bytes(50_000)], ids=["nothing", "half a marker", "zeros"])
def test_a_jpeg_that_is_cut_anywhere_is_refused(kind, ending):
    data = JPEGS[kind]
    at_markers = [place for place in range(len(data) - 2) if data[place] == 0xFF and data[place + 1]]
    for length in [*range(50, len(data) - 20, 397), *at_markers[3:]]:
        with pytest.raises(UnreadableError, match="cut short"):
            loaded(data[:length] + ending)


@pytest.mark.parametrize("kind", JPEGS)
def test_an_end_marker_does_not_make_a_cut_jpeg_whole(kind):
    with pytest.raises(UnreadableError, match="cut short"):
        loaded(JPEGS[kind][: len(JPEGS[kind]) * 2 // 3] + JPEG_END)


def from_a_feeder(data, first_height=0):
    height_at = data.rindex(b"\xff\xc0") + 5
    line_count = b"\xff\xdc\0\4" + data[height_at : height_at + 2]
    return data[:height_at] + first_height.to_bytes(2) + data[height_at + 2 : -2] + line_count + JPEG_END


@pytest.mark.parametrize("kind", ["grey", "colour", "restarts", "with a thumbnail"])
@pytest.mark.parametrize("first_height", [0, 4000, 65535])
def test_a_height_that_is_stated_after_the_picture_is_used(kind, first_height):
    assert same_page(from_a_feeder(JPEGS[kind], first_height), JPEGS[kind])


def test_a_jpeg_that_never_states_its_height_gets_advice():
    with pytest.raises(UnreadableError, match="save it again"):
        loaded(from_a_feeder(JPEGS["grey"])[:-8] + JPEG_END)


def faxed(lines=1143, squash=2):
    """A sheet with a frame and a good clock, in black and white."""
    page = Image.new("L", (1728, lines * squash), 255)
    page.paste(GOOD.resize((900, 900), Image.LANCZOS), (400, 100))
    ImageDraw.Draw(page).rectangle((40, 40, 1690, page.height - 40), outline=0, width=4)
    return page.resize((1728, lines), Image.BOX).point(lambda grey: 255 * (grey > 160)).convert("1")


@pytest.mark.parametrize(
    ("kind", "options"), [("PNG", {}), ("TIFF", {"dpi": (200, 200)}), ("TIFF", {"dpi": (200, 100)})]
)
@pytest.mark.parametrize("lines", [1078, 1143])
def test_a_standard_fax_gets_its_height_back_once(kind, options, lines):
    assert loaded(encoded(faxed(lines), kind, **options)).image.shape == (2 * lines, 1728)


def test_a_squashed_fax_passes_with_a_note():
    case = cdt_core.score(encoded(faxed()))
    assert case.passed and "fax_stretched" in [note.code for note in case.reading.notes]


def test_half_a_sheet_at_fine_resolution_and_an_oval_in_a_screenshot_are_not_stretched():
    for page in (faxed(squash=1), GOOD.resize((1728, 1117))):
        assert loaded(encoded(page)).image.shape == (page.height, page.width)


def test_colours_are_stretched_with_the_page():
    drawing = loaded(encoded(Image.new("RGB", (80, 40), "red"), "TIFF", dpi=(200, 100)))
    assert drawing.image.shape == drawing.colours.shape[:2] == (80, 80)
