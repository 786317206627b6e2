"""Antialiased annotation of a picture, in colours that colour-blind readers can tell apart (Okabe and Ito)."""

import base64

import cv2
import numpy as np

from cdt_core.clock.elements import Point
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Pixels

Colour = tuple[int, int, int]
BLUE, GREEN, VERMILION = (0, 114, 178), (0, 158, 115), (213, 94, 0)
PURPLE, SKY, GREY, BLACK, WHITE = (204, 121, 167), (86, 180, 233), (130, 130, 130), (25, 25, 25), (255, 255, 255)
# Vermilion is kept for what is wrong, and amber for what is in doubt, on every page.
INDIGO, AMBER = (68, 58, 170), (138, 100, 0)
PART_COLOURS = {
    Part.FACE: GREEN, Part.NUMERAL: BLUE, Part.HAND: INDIGO, Part.TICK: SKY,
    Part.SPOKE: SKY, Part.WRITING: PURPLE, Part.OTHER: PURPLE, Part.CROSSED_OUT: PURPLE,
}  # fmt: skip


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def to_png(pixels: Pixels) -> bytes:
    return cv2.imencode(".png", _in_opencv_order(pixels))[1].tobytes()


def from_png(data: bytes) -> Pixels:
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)


def data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def thumbnail(square: Pixels, side_px: int) -> Pixels:
    return cv2.resize(square, (side_px, side_px), interpolation=cv2.INTER_AREA)


def to_jpeg(pixels: Pixels) -> bytes:
    """For the screen, where it is several times quicker to make than a PNG."""
    return cv2.imencode(".jpg", _in_opencv_order(pixels), [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def _in_opencv_order(pixels: Pixels) -> Pixels:
    """Any alpha stays last."""
    if pixels.ndim == 2:
        return pixels
    return cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGRA if pixels.shape[2] == 4 else cv2.COLOR_RGB2BGR)


class Canvas:
    """`pixels` is RGB. `fade` lightens the picture so that the annotation stands out."""

    def __init__(self, picture: Pixels, fade: float = 0.0) -> None:
        faded = cv2.convertScaleAbs(picture, alpha=1 - fade, beta=255 * fade)
        self.pixels: Pixels = cv2.cvtColor(faded, cv2.COLOR_GRAY2RGB) if picture.ndim == 2 else faded

    def line(self, start: Point, end: Point, colour: Colour, width: int = 3) -> None:
        cv2.line(self.pixels, _pixel(start), _pixel(end), colour, width, cv2.LINE_AA)

    def arrow(self, start: Point, end: Point, colour: Colour) -> None:
        head = 24 / max(start.distance_to(end), 24)
        cv2.arrowedLine(self.pixels, _pixel(start), _pixel(end), colour, 5, cv2.LINE_AA, tipLength=head)

    def box(self, centre: Point, width: float, height: float, colour: Colour, line_width: int = 2) -> None:
        corners = (_pixel(Point(centre.x + side * width / 2, centre.y + side * height / 2)) for side in (-1, 1))
        cv2.rectangle(self.pixels, next(corners), next(corners), colour, line_width, cv2.LINE_AA)

    def ellipse(
        self, centre: Point, across: float, along: float, tilt_deg: float, colour: Colour, width: int = 3
    ) -> None:
        cv2.ellipse(
            self.pixels, _pixel(centre), (round(across), round(along)), tilt_deg, 0, 360, colour, width, cv2.LINE_AA
        )

    def text(self, words: str, centre: Point, colour: Colour = BLACK, size: float = 1.0) -> None:
        """Centred on a white patch, and moved inside the picture if need be."""
        (width, height), _ = cv2.getTextSize(words, cv2.FONT_HERSHEY_SIMPLEX, size, 2)
        x = int(np.clip(centre.x - width / 2, 2, max(self.pixels.shape[1] - width - 2, 2)))
        y = int(np.clip(centre.y + height * 0.4, height, len(self.pixels) - 6))
        cv2.rectangle(self.pixels, (x - 2, y - int(0.85 * height)), (x + width + 2, y + 3), WHITE, -1)
        cv2.putText(self.pixels, words, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, colour, 2, cv2.LINE_AA)


def _pixel(point: Point) -> tuple[int, int]:
    return round(point.x), round(point.y)
