import io
import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

import cdt_core
from cdt_core import InputError, UnreadableError
from cdt_core.clock.time import ClockTime
from cdt_core.io import limits
from cdt_core.io.load import open_document
from cdt_core.io.manifest import Entry, read_manifest
from tests.clocks import clock, encoded, png, stroke_file

GREY = Image.fromarray(clock("minute_on_ten").image(400).image)
STROKES = [[[0, 10, 20], [5, 5, 6], [0, 100, 2000]], [[7, 8], [9, 30], [2500, 2600]]]


def first(data):
    return open_document(data).load(0)


def on_nothing(shade):
    return Image.merge("LA", (Image.new("L", GREY.size, shade), ImageOps.invert(GREY)))


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(GREY.rotate(90), "JPEG", exif=exif)


ENCODINGS = {
    **{
        kind: lambda kind=kind: encoded(GREY.convert("RGB"), kind)
        for kind in ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "PDF")
    },
    "16-bit": lambda: encoded(np.array(GREY, np.uint16) * 257),
    "12 bits of 16": lambda: encoded(np.array(GREY, np.uint16) * 16, "TIFF"),
    "float": lambda: encoded(np.array(GREY, np.float32) / 255, "TIFF"),
    "1-bit": lambda: encoded(GREY.convert("1", dither=None), "TIFF", compression="group4"),
    "palette": lambda: encoded(GREY.convert("RGB").quantize(16)),
    "CMYK": lambda: encoded(GREY.convert("CMYK"), "JPEG"),
    "dark ink on nothing": lambda: encoded(on_nothing(0)),
    "light ink on nothing": lambda: encoded(on_nothing(255)),
    "EXIF": turned_by_exif,
    "fax": lambda: encoded(GREY.resize((400, 200)), "TIFF", dpi=(200, 100)),
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_clock(encoding):
    case = cdt_core.score(ENCODINGS[encoding]())
    assert (case.score, case.needs_review) == (3, False)
    assert case.reading.face.aspect > 0.9


def test_heic(data):
    assert cdt_core.score(data / "clocks" / "captures" / "iphone_0.heic", time="8:20").reading.numerals


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_each_page_is_a_clock_and_a_blank_one_stops_nothing(kind):
    more = [Image.new("L", (400, 400), 255), Image.fromarray(clock().image(400).image)]
    lines = [one.to_dict() for one in cdt_core.score_all(encoded(GREY, kind, save_all=True, append_images=more))]
    assert [(line["page"], line["score"]) for line in lines] == [(1, 3), (2, None), (3, 1)]


def pdf(pages=1, **options):
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for _ in range(pages):
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + png()[24:29]
    return png()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png()[33:]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: png()[:2000], "damaged or cut short"),
        (lambda: png()[:10], "damaged or cut short"),
        (lambda: encoded(GREY, "JPEG")[:3000], "damaged or cut short"),
        (lambda: pdf()[:300], "damaged"),
        (lambda: pdf(encrypt="secret"), "password"),
        (lambda: pdf(501), "500 pages"),
        (lambda: png_claiming(12_000, 11_000), "120 megapixels"),
        (lambda: png_claiming(90_000, 90_000), "120 megapixels"),
        (lambda: bytes(limits.MAX_BYTES + 1), "100 MB"),
        (lambda: b"PK\x03\x04word/document.xml", "zip archive"),
        (lambda: b"Dear colleague", "text without strokes"),
        (lambda: bytes(range(256)), "unknown kind"),
        (lambda: stroke_file()[:500], "JSON is damaged"),
        (lambda: b"[" * 100_000, "JSON is damaged"),
        (lambda: b'{"strokes": []}', 'no "drawing" list'),
        (lambda: b'{"drawing": []}', "no strokes"),
        (lambda: b'{"drawing": [], "printed_circle": [0, 0, 9]}', "printed circle"),
        (lambda: b'{"drawing": [[[1, NaN], [1, 2]]]}', "Stroke 1 has a coordinate or time that is NaN"),
        (lambda: b'{"drawing": [[[1, 2], [1, 2]], [[1, 2, 3], [1, 2]]]}', "Stroke 2 is not"),
        (lambda: b'{"drawing": [[[1], [1], [1]], [[1], [1]]]}', "Some strokes have times"),
        (lambda: json.dumps({"drawing": [[[0] * 1_000_001] * 2]}).encode(), "1,000,000 points"),
        (lambda: b"x,y,t\n1,2,3", '"stroke" or a "pen" column'),
        (lambda: b"x,y,pen\n1,2,1\n1,two,1", 'Line 3: y is "two"'),
        (lambda: b'x,y,pen\n"1,204",2,1\n998,2,1', "thousands separator"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(make, cause):
    with pytest.raises(UnreadableError, match=cause):
        cdt_core.score(make())


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"drawing": STROKES}, indent=2),
        json.dumps([{"drawing": STROKES}]),
        "x,y,time,stroke\n0,5,0,1\n10,5,100,1\n20,6,2000,1\n7,9,2500,2\n8,30,2600,2\n",
        "Export\r\n\r\nX;Y;Time (s);Pen\r\n0;5;0;1\r\n10;5;0,1;1\r\n"
        "20;6;2;1\r\n1;1;2,2;0\r\n;;;\r\n7;9;2,5;1\r\n8;30;2,6;1\r\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_stroke_files_in_each_form(text, encoding):
    assert [[*s.points.T.tolist(), s.times_ms.tolist()] for s in first(text.encode(encoding)).strokes] == STROKES


def test_a_bad_ndjson_record_spoils_only_itself():
    good = json.dumps({"word": "star", "drawing": STROKES})
    document = open_document(f"{good}\n{good[:20]}\n\n{good}\n".encode())
    assert (document.pages, document.load(2).label) == (3, "star")
    with pytest.raises(UnreadableError):
        document.load(1)


@pytest.mark.parametrize(
    "text",
    [
        "file,time,id,score\nscans/müller.png,11:10,007,3\n",
        "Clinic scans, May\r\n\r\n ID ;FILE;Score;Time\r\n007;scans\\müller.png;3,0;23.10\r\n;;;\r\n",
        'File\tTime\tId\tScore\n"scans/müller.png"\t11:10:00\t007\t3',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_manifests_as_spreadsheets_save_them(text, encoding):
    assert read_manifest(text.encode(encoding)).entries == [Entry("scans/müller.png", ClockTime(11, 10), "007", 3)]


def test_a_bad_manifest_row_is_named_and_a_bad_manifest_refused():
    bad, good = read_manifest(b"file,time\na.png,11.1\nb.png,8:20\n").entries
    assert bad.problem.startswith('Line 2 of the manifest: "11.1" is not a time')
    assert good == Entry("b.png", ClockTime(8, 20))
    with pytest.raises(InputError, match='no "file" column'):
        read_manifest(b"name,time\na.png,11:10")


SMALL_FILES = [
    *(encoded(GREY.resize((40, 40)), kind) for kind in ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "PDF")),
    b"x,y,pen\n1,2,1\n3,4,1\n",
]


@pytest.mark.filterwarnings("ignore")
@given(
    st.sampled_from(SMALL_FILES),
    st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), max_size=6),
    st.floats(0.05, 1),
)
def test_a_damaged_file_loads_or_is_refused_and_never_crashes(data, changes, kept):
    damaged = bytearray(data)
    for place, byte in changes:
        damaged[int(place * len(data))] = byte
    try:
        drawing = first(bytes(damaged[: int(kept * len(data))]))
    except UnreadableError as error:
        assert str(error).endswith(".")
    else:
        assert drawing.image is None or (drawing.image.ndim, drawing.image.dtype) == (2, np.uint8)


_leaves = st.none() | st.integers() | st.floats() | st.text(max_size=2)
_strokes = st.integers(1, 6).flatmap(
    lambda n: st.lists(st.lists(st.integers(-50, 50), min_size=n, max_size=n), min_size=3, max_size=3)
)


@given(st.recursive(_leaves, lambda inner: st.lists(inner, max_size=3)) | st.lists(_strokes, max_size=4))
def test_any_json_drawing_gets_a_result_and_no_pass(drawing):
    for result in cdt_core.score_all(json.dumps({"drawing": drawing}).encode()):
        assert not json.loads(json.dumps(result.to_dict(), allow_nan=False))["passed"]
