"""The pictures that a PDF's page is made of, and whether each is whole.

PDFium draws as much as there is of a picture without a word, and does not show its callers a picture's mask. So pypdf
finds each picture and mask, and PDFium decodes it alone. Call these only while holding PDFium's lock.
"""

import copy
import io
import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pypdf
import pypdfium2
from PIL import Image
from pypdf.generic import ContentStream, DictionaryObject, NameObject, StreamObject

from cdt_core.drawing.drawing import Pixels
from cdt_core.errors import UnreadableError
from cdt_core.io import jpeg, limits

_MAX_MISSING_ROWS = 4  # a fax may lose a line or two on the way
_INLINE_KEYS = {
    "/W": "/Width",
    "/H": "/Height",
    "/BPC": "/BitsPerComponent",
    "/CS": "/ColorSpace",
    "/F": "/Filter",
    "/DP": "/DecodeParms",
    "/IM": "/ImageMask",
}
_CHANNELS = {"/DeviceRGB": 3, "/RGB": 3, "/CalRGB": 3, "/Lab": 3, "/DeviceCMYK": 4, "/CMYK": 4}
_JPEG_2000_TILE, _JPEG_2000_END = b"\xff\x90", b"\xff\xd9"
# JBIG2's end-of-file segment, at which a whole picture stops, and then noise for one that is short of data.
_FILLER = bytes.fromhex("00007000 33 00 00 00000000") + random.Random(0).randbytes(4096)


def checked_sizes(document: pypdfium2.PdfDocument, index: int) -> list[tuple[int, int]]:
    """The width and height in pixels of each picture and mask on a page. Raises if one is too large, or not whole."""
    sizes = []
    try:
        page = _copy_of_page(document, index)
        for picture in _pictures(page.get_contents(), _entry(page, "/Resources", {}), seen=set()):
            sizes.append((int(_entry(picture, "/Width")), int(_entry(picture, "/Height"))))
            limits.check_pixels(*sizes[-1])
            if not _is_whole(picture):
                raise UnreadableError("The picture on this page of the PDF is cut short. Scan the page again.")
    except UnreadableError:
        raise
    except Exception as error:  # pypdf lets through whatever a malformed value causes
        raise UnreadableError(
            "The picture on this page of the PDF is damaged, cut short or stored in a way that cannot be read. If a "
            "viewer shows all of it, save it again from there as a PNG."
        ) from error
    return sizes


def _copy_of_page(document: pypdfium2.PdfDocument, index: int) -> pypdf.PageObject:
    """PDFium writes the copy, so that pypdf meets neither encryption nor a broken index."""
    file = io.BytesIO()
    with pypdfium2.PdfDocument.new() as single:
        single.import_pages(document, [index])
        single.save(file)
    return pypdf.PdfReader(file).pages[0]


def _entry(dictionary: Any, key: str, default: Any = None) -> Any:
    """pypdf's own `get` does not follow a reference."""
    return dictionary[key] if key in dictionary else default  # noqa: SIM401


def _pictures(content: ContentStream | None, resources: Any, seen: set[int]) -> Iterator[StreamObject]:
    """Only those that are drawn, since pages may share one list of resources. `seen` holds the ids of those met."""
    for operands, operator in content.operations if content is not None else ():
        if operator == b"INLINE IMAGE":
            yield _inline_picture(operands["settings"], operands["data"], resources)
        elif operator == b"Do":
            drawn = _entry(_entry(resources, "/XObject", {}), operands[0])
            if id(drawn) in seen:
                continue
            seen.add(id(drawn))
            if drawn["/Subtype"] == "/Form":
                yield from _pictures(ContentStream(drawn, None), _entry(drawn, "/Resources", resources), seen)
            else:
                layers = drawn, _entry(drawn, "/Mask"), _entry(drawn, "/SMask")
                yield from (layer for layer in layers if isinstance(layer, StreamObject))


def _inline_picture(settings: DictionaryObject, data: bytes, resources: Any) -> StreamObject:
    picture = StreamObject()
    picture.set_data(data)
    picture.update({NameObject(_INLINE_KEYS.get(key, key)): value for key, value in settings.items()})
    picture[NameObject("/Subtype")] = NameObject("/Image")
    if named_space := _entry(_entry(resources, "/ColorSpace", {}), str(picture.get("/ColorSpace"))):
        picture[NameObject("/ColorSpace")] = named_space
    return picture


def _is_whole(picture: StreamObject) -> bool:
    """Raises if PDFium cannot decode it, and so would draw the page without it."""
    with _alone(picture) as image:
        codecs = image.get_filters()
        data = bytes(image.get_data(decode_simple=True))
        match codecs:
            case [*_, "DCTDecode" | "DCT"]:
                with Image.open(io.BytesIO(jpeg.with_height_and_end(data)), formats=["JPEG"]) as stored:
                    limits.check_pixels(*stored.size)
                return jpeg.is_whole(data) and _pixels(image).size > 0
            case [*_, "JPXDecode"]:
                return data.rfind(_JPEG_2000_END) > data.rfind(_JPEG_2000_TILE) and _pixels(image).size > 0
            case [*_, "CCITTFaxDecode" | "CCF" | "JBIG2Decode"]:
                return _is_whole_fax(picture, codecs[-1], data, _pixels(image))
            case _:  # any other filter has been undone, and the data is the pixels
                return len(data) >= _row_bytes(picture) * (int(_entry(picture, "/Height")) - _MAX_MISSING_ROWS)


def _row_bytes(picture: StreamObject) -> int:
    space = _entry(picture, "/ColorSpace")
    match space if isinstance(space, list) else [space]:
        case ["/ICCBased", profile]:
            channels = profile.get_object()["/N"]
        case ["/DeviceN", inks, *_]:
            channels = len(inks.get_object())
        case family:
            channels = _CHANNELS.get(family[0], 1)
    bits: int = _entry(picture, "/Width") * channels * _entry(picture, "/BitsPerComponent", 1)
    return math.ceil(bits / 8)


def _is_whole_fax(picture: StreamObject, codec: str, data: bytes, pixels: Pixels) -> bool:
    """For CCITT and JBIG2. Only a picture that is short of data can be changed by what follows it."""
    longer = StreamObject()
    longer.set_data(data + _FILLER)
    longer.update({**picture, NameObject("/Filter"): NameObject(f"/{codec}")})
    if isinstance(parameters := _entry(picture, "/DecodeParms"), list):
        longer[NameObject("/DecodeParms")] = parameters[-1]
    with _alone(longer) as image:
        return np.array_equal(_pixels(image)[:-_MAX_MISSING_ROWS], pixels[:-_MAX_MISSING_ROWS])


def _pixels(image: pypdfium2.PdfImage) -> Pixels:
    return np.array(image.get_bitmap().to_numpy())


@contextmanager
def _alone(picture: StreamObject) -> Iterator[pypdfium2.PdfImage]:
    """The picture as PDFium sees it, in a PDF of its own."""
    page, content = pypdf.PageObject.create_blank_page(width=1, height=1), StreamObject()
    content.set_data(b"/Picture Do")
    page[NameObject("/Contents")] = content
    named = DictionaryObject({NameObject("/Picture"): copy.copy(picture)})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/XObject"): named})
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    writer.add_page(page)
    writer.write(file)
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        [image] = document[0].get_objects()
        yield image
