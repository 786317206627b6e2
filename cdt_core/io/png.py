"""PNG data without the metadata that would keep a sound picture from being read."""

import io
import zlib
from collections.abc import Iterator

from PIL import PngImagePlugin

SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Damage to these is damage to the picture, and the decoder's to report.
_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT", b"IEND")
# These, and texts under these keywords, may give the resolution or which way is up. Nothing else is used.
_USEFUL_CHUNKS = (b"pHYs", b"eXIf")
_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
_USEFUL_TEXTS = (b"exif\0", b"Raw profile type exif\0", b"XML:com.adobe.xmp\0")
_FIELD_BYTES = 4  # each of a chunk's length, kind and checksum


def without_bad_metadata(data: bytes) -> bytes:
    """Like any viewer, do without metadata that is damaged or very large. A file that is cut short stays so."""
    kept = bytearray(data[: len(SIGNATURE)])
    for chunk in _chunks(data):
        kind = chunk[_FIELD_BYTES : 2 * _FIELD_BYTES]
        if kind in _PICTURE_CHUNKS or _is_useful_and_sound(kind, chunk):
            kept += chunk
    return bytes(kept)


def _chunks(data: bytes) -> Iterator[bytes]:
    start = len(SIGNATURE)
    while start < len(data):
        end = start + int.from_bytes(data[start : start + _FIELD_BYTES]) + 3 * _FIELD_BYTES
        yield data[start:end]
        start = end


def _is_useful_and_sound(kind: bytes, chunk: bytes) -> bool:
    body, checksum = chunk[2 * _FIELD_BYTES : -_FIELD_BYTES], int.from_bytes(chunk[-_FIELD_BYTES:])
    is_useful = kind in _USEFUL_CHUNKS or (kind in _TEXT_CHUNKS and body.startswith(_USEFUL_TEXTS))
    if not is_useful or zlib.crc32(kind + body) != checksum:
        return False
    try:
        PngImagePlugin.PngStream(io.BytesIO(body)).call(kind, 0, len(body))
    except (ValueError, SyntaxError):
        return False
    return True
