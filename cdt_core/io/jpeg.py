"""JPEG data as a decoder needs it, and whether all of the picture is there.

A decoder paints grey whatever is missing before the end marker, and refuses a whole picture that lacks the marker.
So the marker says nothing, and the picture itself is examined.
"""

import io
import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

SIGNATURE = b"\xff\xd8\xff"
_END = b"\xff\xd9"
# Any marker but a restart. Coded data holds no other.
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_FRAME_CODES = {0xC0, 0xC1, 0xC2, 0xC3, 0xC9, 0xCA, 0xCB}
_END_CODE = 0xD9
_SCAN_CODE = 0xDA
_LINE_COUNT_CODE = 0xDC
_COEFFICIENTS = 64
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_FIRST_RESTART_CODE = 0xD0
_RESTART_CODES = 8
_NOISE = random.Random(0).randbytes(256).replace(b"\xff", b"\0")


@dataclass(frozen=True)
class _Segment:
    """`body` follows the marker and its length, and begins at byte `start` of the file."""

    code: int
    start: int
    body: bytes


def with_height_and_end(data: bytes) -> bytes:
    """A sheet feeder learns the height last, and states it after the picture. Some writers leave out the end."""
    first = {segment.code: segment for segment in reversed(list(_segments(data)))}
    frames = [first[code] for code in _FRAME_CODES & first.keys()]
    if frames and _LINE_COUNT_CODE in first:
        height_at = frames[0].start + 1
        data = data[:height_at] + first[_LINE_COUNT_CODE].body + data[height_at + 2 :]
    return data if _END_CODE in first else data + _END


def is_whole(data: bytes) -> bool:
    """Whether the coded data lasts to the picture's end. It is decoded twice, so check its size first."""
    segments = list(_segments(data))
    scans = [segment for segment in segments if segment.code == _SCAN_CODE]
    has_end = any(segment.code == _END_CODE for segment in segments)
    if not scans or not (has_end or _has_every_scan(segments)):
        return False
    data = with_height_and_end(data)
    scan_start = scans[-1].start + len(scans[-1].body)
    after_scan = _MARKER.search(data, scan_start)
    coded = data[: after_scan.start()] if after_scan else data
    # A decoder that has run out of data reads on into this, even if it is waiting for the next restart marker.
    restarts = len(_RESTART.findall(coded, scan_start))
    filler = _NOISE + bytes([0xFF, _FIRST_RESTART_CODE + restarts % _RESTART_CODES]) + _NOISE
    if has_end or not coded.endswith(b"\0"):
        return _lasts(coded, filler)
    # A copy that broke off may be filled up with zeros, which decode too. They are data if the very last is needed.
    return _lasts(coded.rstrip(b"\0"), filler) or (_lasts(coded, filler) and not _lasts(coded[:-1], filler))


def _lasts(coded: bytes, filler: bytes) -> bool:
    """Only a picture that is short of data can be changed by what follows it."""
    coded = coded.rstrip(b"\xff")  # which would make a marker of the next byte
    return _checksum(coded + _END) == _checksum(coded + filler + _END)


def _segments(data: bytes) -> Iterator[_Segment]:
    """Those of the main picture, to its end marker. A thumbnail lies inside one of them, and is passed over."""
    position = 0
    while marker := _MARKER.search(data, position):
        code, start = marker[0][1], marker.end() + 2
        if code == _END_CODE:
            yield _Segment(code, marker.end(), b"")
            return
        position = marker.end() + int.from_bytes(data[marker.end() : start])
        if position > len(data):
            return
        yield _Segment(code, start, data[start:position])


def _has_every_scan(segments: list[_Segment]) -> bool:
    """A progressive picture that is cut between two scans is blurred. A whole one has each coefficient's last bit."""
    channels = finished = 0
    for segment in segments:
        if segment.code in _FRAME_CODES:
            channels = int.from_bytes(segment.body[5:6])
        elif segment.code == _SCAN_CODE:
            channels_in_scan, *_, first, last, bits = segment.body
            if bits & 0x0F == 0:  # the lowest bit that the scan holds
                finished += channels_in_scan * (last - first + 1)
    return finished >= channels * _COEFFICIENTS


def _checksum(data: bytes) -> int:
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if not image.info.get("progressive"):  # whose later scans hold only fine detail
            image.draft(None, (1, 1))
        return zlib.crc32(image.tobytes())
