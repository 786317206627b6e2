"""PDFs as scanners and fax services write them. A page whose picture is cut short is refused, in any codec."""

import base64
import io
import struct
import zlib

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageOps

import cdt_core
from cdt_core import UnreadableError
from tests.clocks import clock, encoded
from tests.io.test_awkward_pictures import GOOD, faxed, from_a_feeder, loaded

BILEVEL = GOOD.point(lambda grey: 255 * (grey > 160)).convert("1")
GREY, ONE_BIT = "/ColorSpace/DeviceGray/BitsPerComponent 8", "/ColorSpace/DeviceGray/BitsPerComponent 1"


def stream(entries, data):
    return f"<<{entries}/Length {len(data)}>>\nstream\n".encode() + data + b"\nendstream"


def picture(entries, data, size=GOOD.size):
    return stream(f"/Subtype/Image/Width {size[0]}/Height {size[1]}{entries}", data)


def pdf(*objects, size=(500, 500), content=None, page="", catalogue=""):
    """One page, which by default the first of `objects` fills. They are numbered from 5."""
    content = "{} 0 0 {} 0 0 cm /A Do".format(*size).encode() if content is None else content
    named = "".join(f"/{name} {5 + index} 0 R" for index, name in enumerate("ABC"[: len(objects)]))
    box = "/MediaBox[0 0 {} {}]".format(*size)
    head = [
        f"<</Type/Catalog/Pages 2 0 R{catalogue}>>".encode(),
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R{box}/Contents 4 0 R/Resources<</XObject<<{named}>>>>{page}>>".encode(),
        stream("", content),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % one for one in enumerate([*head, *objects], 1))
    return b"%PDF-1.7\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"


def strip(image, compression):
    """The image as a TIFF's one strip codes it, which is how a PDF does."""
    data = encoded(image, "TIFF", compression=compression, strip_size=2**30)
    tags = Image.open(io.BytesIO(data)).tag_v2
    return data[tags[273][0] :][: tags[279][0]]


def jbig2(image):
    def segment(number, kind, body):
        return struct.pack(">IBBBI", number, kind, 0, 1, len(body)) + body

    box = struct.pack(">IIII", *image.size, 0, 0)
    coded = strip(ImageOps.invert(image), "group4")
    return segment(0, 48, box + bytes(3)) + segment(1, 38, box + b"\0\1" + coded)


ROWS = np.asarray(GOOD)
PREDICTED = np.hstack([np.full((len(ROWS), 1), 2, np.uint8), np.diff(ROWS, axis=0, prepend=np.uint8(0))])
FAX = "/Columns 512/BlackIs1 true"
CODECS = {
    "none": (GREY, GOOD.tobytes()),
    "Flate": (f"{GREY}/Filter/FlateDecode", zlib.compress(GOOD.tobytes())),
    "Flate, predicted": (
        f"{GREY}/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 512>>",
        zlib.compress(PREDICTED.tobytes()),
    ),
    "Flate, colour": (
        "/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/FlateDecode",
        zlib.compress(GOOD.convert("RGB").tobytes()),
    ),
    "Flate, palette": (
        "/ColorSpace[/Indexed/DeviceRGB 1<000000ffffff>]/BitsPerComponent 1/Filter/FlateDecode",
        zlib.compress(BILEVEL.tobytes()),
    ),
    "LZW": (f"{GREY}/Filter/LZWDecode", strip(GOOD, "tiff_lzw")),
    "run lengths": (f"{GREY}/Filter/RunLengthDecode", strip(GOOD, "packbits")),
    "JPEG": (f"{GREY}/Filter/DCTDecode", encoded(GOOD, "JPEG")),
    "JPEG, no end": (f"{GREY}/Filter/DCTDecode", encoded(GOOD, "JPEG")[:-2]),
    "JPEG, as text": (f"{GREY}/Filter[/ASCII85Decode/DCTDecode]", base64.a85encode(encoded(GOOD, "JPEG")) + b"~>"),
    "JPEG 2000": ("/Filter/JPXDecode", encoded(GOOD, "JPEG2000")),
    "Group 3": (f"{ONE_BIT}/Filter/CCITTFaxDecode/DecodeParms<</K 0{FAX}>>", strip(BILEVEL, "group3")),
    "Group 4": (f"{ONE_BIT}/Filter/CCITTFaxDecode/DecodeParms<</K -1{FAX}>>", strip(BILEVEL, "group4")),
    "Group 4, as text": (
        f"{ONE_BIT}/Filter[/ASCIIHexDecode/CCITTFaxDecode]/DecodeParms[null<</K -1{FAX}>>]",
        strip(BILEVEL, "group4").hex().encode(),
    ),
    "JBIG2": (f"{ONE_BIT}/Filter/JBIG2Decode", jbig2(BILEVEL)),
}


def shows_the_clock(data):
    return np.mean((loaded(data).image > 160) == (ROWS > 160)) > 0.995


@pytest.mark.parametrize("codec", CODECS)
def test_a_whole_picture_is_read_and_a_cut_one_refused(codec):
    entries, data = CODECS[codec]
    assert shows_the_clock(pdf(picture(entries, data)))
    for share in (0.3, 0.5, 0.7, 0.9):
        with pytest.raises(UnreadableError, match="cut short"):
            loaded(pdf(picture(entries, data[: int(share * len(data))])))


def masked(key, mask_data, mask_size=GOOD.size):
    """As a scanner's compact PDF is: a tiny picture of the ink's colour, seen through a sharp mask."""
    colour = picture(f"/ColorSpace/DeviceRGB/BitsPerComponent 8/{key} 6 0 R", bytes([20, 20, 160]) * 64, (8, 8))
    kind = "/ImageMask true" if key == "Mask" else f"{ONE_BIT}/Decode[1 0]"
    return pdf(colour, picture(kind, mask_data, mask_size))


@pytest.mark.parametrize("key", ["Mask", "SMask"])
def test_the_detail_may_be_in_a_mask_which_must_be_whole_and_within_the_limit(key):
    data = masked(key, BILEVEL.tobytes())
    assert shows_the_clock(data) and loaded(data).colours.shape == (512, 512, 3)
    with pytest.raises(UnreadableError, match="cut short"):
        loaded(masked(key, BILEVEL.tobytes()[:20_000]))
    with pytest.raises(UnreadableError, match="megapixels"):
        loaded(masked(key, b"", (20_000, 20_000)))


def in_a_form(data):
    form = stream("/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<</B 6 0 R>>>>", b"/B Do")
    return pdf(form, picture(f"{GREY}/Filter/DCTDecode", data))


def inline(data):
    head = b"500 0 0 500 0 0 cm BI /W 512 /H 512 /CS /G /BPC 8 /F [/AHx /DCT] ID "
    return pdf(content=head + data.hex().encode() + b"> EI\n")


def encrypted(data):
    writer, file = pypdf.PdfWriter(io.BytesIO(encoded(GOOD, "PDF"))), io.BytesIO()
    writer.pages[0]["/Resources"]["/XObject"]["/image"]._data = data
    writer.encrypt(user_password="", owner_password="no printing")
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize("wrap", [in_a_form, inline, encrypted])
def test_a_picture_is_checked_wherever_it_lies(wrap):
    data = encoded(GOOD, "JPEG")
    assert cdt_core.score(wrap(data)).passed
    with pytest.raises(UnreadableError, match="cut short"):
        loaded(wrap(data[: len(data) // 2]))


INLINE = {
    "none": ("/BPC 8", GOOD.tobytes()),
    "Flate": ("/BPC 8 /F /Fl", CODECS["Flate"][1]),
    "JPEG": ("/BPC 8 /F /DCT", CODECS["JPEG"][1]),
    "Group 4": (f"/BPC 1 /F /CCF /DP <</K -1{FAX}>>", CODECS["Group 4"][1]),
}


@pytest.mark.parametrize("codec", INLINE)
def test_a_whole_picture_within_the_pages_content_is_read(codec):
    entries, data = INLINE[codec]
    assert shows_the_clock(
        pdf(content=f"500 0 0 500 0 0 cm BI /W 512 /H 512 /CS /G {entries} ID ".encode() + data + b"\nEI\n")
    )


def test_a_cut_picture_spoils_only_the_page_that_draws_it():
    entries, data = CODECS["JPEG"]
    assert shows_the_clock(pdf(picture(entries, data), picture(entries, data[:3000])))


def test_a_picture_that_would_be_left_out_is_not_called_a_blank_page():
    with pytest.raises(UnreadableError, match="save it again"):
        loaded(pdf(picture(CODECS["JPEG"][0], from_a_feeder(CODECS["JPEG"][1]))))


def fax_pdf(scan, **options):
    return pdf(picture(ONE_BIT, scan.tobytes(), scan.size), **options)


FAXES = {
    "squashed": {"size": (622, 411)},
    "squashed, and turned": {"size": (622, 411), "page": "/Rotate 90"},
    "squashed, on A4": {"size": (595, 842), "content": b"595 0 0 394 0 448 cm /A Do"},
    "as it should be": {"size": (595, 842)},
}


@pytest.mark.parametrize("placed", FAXES)
def test_a_standard_fax_has_a_round_face(placed):
    case = cdt_core.score(fax_pdf(faxed(), **FAXES[placed]))
    assert case.passed and case.reading.face.aspect > 0.85


def test_half_a_sheet_at_fine_resolution_is_not_stretched():
    height, width = loaded(fax_pdf(faxed(squash=1), size=(622, 411))).image.shape
    assert width / height == pytest.approx(622 / 411, rel=0.01)


def test_ink_in_a_form_field_is_drawn():
    paths = []
    for line in clock().strokes().lines():
        first, *rest = (f"{0.9 * x:.1f} {500 - 0.9 * y:.1f}" for x, y in line)
        paths.append(f"{first} m {' '.join(f'{point} l' for point in rest)} S")
    ink = stream("/Subtype/Form/BBox[0 0 500 500]", " ".join(["2.5 w 1 J 1 j", *paths]).encode())
    field = b"<</Type/Annot/Subtype/Widget/FT/Sig/T(clock)/F 4/Rect[0 0 500 500]/P 3 0 R/AP<</N 5 0 R>>>>"
    data = pdf(ink, field, content=b"", page="/Annots[6 0 R]", catalogue="/AcroForm<</Fields[6 0 R]>>")
    assert cdt_core.score(data).passed
