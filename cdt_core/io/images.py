"""Image files as grey pages, upright and with square pixels."""

import io
import math
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError

from cdt_core.clock.codes import NoteCode
from cdt_core.clock.statements import Note
from cdt_core.drawing.drawing import MM_PER_INCH, Drawing, Floats, Pixels
from cdt_core.errors import UnreadableError
from cdt_core.io import fax, jpeg, limits, png
from cdt_core.io.document import Document

pi_heif.register_heif_opener()
# Pillow would otherwise warn about images that are within our own limit.
Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS
_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "HEIF", "AVIF", "GIF")
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")
# TIFF's tag for the kind of a page, and its flags for a thumbnail and for a transparency mask.
_SUBFILE_TYPE, _NOT_A_PAGE = 254, 0b101
_STRIP_PIXELS, _SAMPLE_SIDE = 4_000_000, 2000
_COLOURS_SIDE_PX = 1800
_SIGNATURES = (b"\x89PNG", jpeg.SIGNATURE, b"II*\0", b"MM\0*", b"II+\0", b"MM\0+", b"GIF8")
# The brands that name a codec, by which each decoder knows its files. AVIF's come first.
_CODEC_BRANDS = (b"avis", b"avif", b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs")
_SAVE_AGAIN = "If a viewer shows all of it, save it again from there as a PNG."
_SCANNER_DPI = (100, 150, 200, 300, 400, 600, 1200)
_MAX_SCANNED_MM = 435  # the long side of A3 or tabloid paper


def is_image(data: bytes) -> bool:
    bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
    heif = _codec_brand(data) is not None or data[4:11] in (b"ftypmif", b"ftypmsf")
    return data.startswith(_SIGNATURES) or data[8:12] == b"WEBP" or bitmap or heif


def open_image(data: bytes) -> Document:
    """Raises UnreadableError, here or when a page is loaded, unless the whole picture can be read."""
    with _reading():
        mended = _mended(data)
        image = Image.open(io.BytesIO(mended), formats=_FORMATS)
        frames = _pages_of_tiff(image) if image.format == "TIFF" else []
    if len(frames) > 1:
        return _pages_of_one_image(image, frames)

    def load(_: int) -> Drawing:
        with _reading(), Image.open(io.BytesIO(mended), formats=_FORMATS) as image:
            limits.check_pixels(*image.size)
            if data.startswith(jpeg.SIGNATURE) and not jpeg.is_whole(data):
                raise UnreadableError("The image is damaged or cut short: its data ends before the picture does.")
            # The further frames of a photo are previews or depth maps. An animation ends on the finished drawing.
            count = getattr(image, "n_frames", 1) if image.format in _ANIMATED_FORMATS else 1
            if count == 1:
                return _drawing(image, frames[0] if frames else None)
            return replace(_drawing(image, count - 1), notes=(Note(NoteCode.LAST_FRAME, {"frames": count}),))

    return Document(1, load)


def _mended(data: bytes) -> bytes:
    """The same picture, without the flaws around it that viewers overlook and Pillow does not."""
    if data.startswith(jpeg.SIGNATURE):
        return jpeg.with_height_and_end(data)
    if data.startswith(png.SIGNATURE):
        return png.without_bad_metadata(data)
    if brand := _codec_brand(data):
        return data[:8] + brand + data[12:]
    return data


def _codec_brand(data: bytes) -> bytes | None:
    """An AVIF or HEIC file lists its brands, and the first may be a general one that both share."""
    if data[4:8] != b"ftyp":
        return None
    listed = data[8 : int.from_bytes(data[:4])]
    return next((brand for brand in (listed[:4], *_CODEC_BRANDS) if brand in _CODEC_BRANDS and brand in listed), None)


def _pages_of_tiff(image: Image.Image) -> list[int]:
    frames: list[int] = []
    for index, frame in enumerate(ImageSequence.Iterator(image)):
        if not frame.getexif().get(_SUBFILE_TYPE, 0) & _NOT_A_PAGE:
            frames.append(index)
            limits.check_pages(len(frames))
    return frames


def _pages_of_one_image(image: Image.Image, frames: list[int]) -> Document:
    """It stays open, and so remembers where its pages are. Opened anew, each would be sought from the first."""
    in_use = threading.Lock()

    def load(index: int) -> Drawing:
        with in_use, _reading():
            return _drawing(image, frames[index])

    return Document(len(frames), load)


def _drawing(image: Image.Image, frame: int | None) -> Drawing:
    if frame is not None:
        image.seek(frame)
    limits.check_pixels(*image.size)
    try:
        image.getexif().get_ifd(ExifTags.IFD.Exif)
    except (SyntaxError, struct.error):
        # The picture may be sound, and the reader can tell for itself which way is up.
        image.info.pop("exif", None)
    mm_per_pixel = _mm_per_pixel(image)
    across, down = _turn_upright(image)
    page = _grey(image)
    drawing = Drawing(image=page, mm_per_pixel=mm_per_pixel, colours=small_colours(image))
    # A standard fax has half as many dots down as across.
    if across > 0 and down > 0 and 1.05 < max(across, down) / min(across, down) < 5:
        return stretched(drawing, max(across, down) / across, max(across, down) / down)
    return unsquashed(drawing, 1, fax.STRETCH) if fax.is_squashed(page) else drawing


def unsquashed(drawing: Drawing, across: float, down: float) -> Drawing:
    """Stretched as a fax, with a note, since the file itself does not ask for it."""
    if across == down:
        return drawing
    return replace(stretched(drawing, across, down), notes=(*drawing.notes, Note(NoteCode.FAX_STRETCHED)))


def stretched(drawing: Drawing, across: float, down: float) -> Drawing:
    """The page and its colours, made so many times as wide and as high."""

    def resized(pixels: Pixels | None) -> Pixels | None:
        if pixels is None:
            return None
        size = round(pixels.shape[1] * across), round(pixels.shape[0] * down)
        limits.check_pixels(*size)
        return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BILINEAR))

    return replace(drawing, image=resized(drawing.image), colours=resized(drawing.colours))


def small_colours(image: Image.Image) -> Pixels | None:
    """The picture in RGB, at a size that is enough to tell inks apart. None if it has only greys."""
    if Image.getmodebase(image.mode) == "L" or image.mode == "LAB":
        return None
    if image.mode in ("P", "PA") or image.has_transparency_data:
        image = image.convert("RGBA")
    small = image.reduce(math.ceil(max(image.size) / _COLOURS_SIDE_PX))
    if small.mode == "RGBA":
        small = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small)
    colours = np.asarray(small.convert("RGB"))
    red, green, blue = np.moveaxis(colours, 2, 0)
    return None if np.array_equal(red, green) and np.array_equal(green, blue) else colours


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise UnreadableError(f"The image is over the limit of {limits.MAX_PIXELS // 10**6} megapixels.") from error
    except UnidentifiedImageError as error:
        raise UnreadableError(f"The image is damaged or cut short: its header cannot be read. {_SAVE_AGAIN}") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, RuntimeError, struct.error) as error:
        raise UnreadableError(f"The image is damaged or cut short ({error}). {_SAVE_AGAIN}") from error


def _mm_per_pixel(image: Image.Image) -> float | None:
    """Screens and cameras state a resolution too. Only a scanner's setting, on a page that would fit one, is true."""
    dpi = max(float(dots or 0) for dots in image.info.get("dpi", (0, 0)))
    is_scanner_setting = any(math.isclose(dpi, usual, rel_tol=0.025) for usual in _SCANNER_DPI)
    from_camera = ExifTags.Base.FocalLength in image.getexif().get_ifd(ExifTags.IFD.Exif)
    if not is_scanner_setting or from_camera or max(image.size) * MM_PER_INCH / dpi > _MAX_SCANNED_MM:
        return None
    return MM_PER_INCH / dpi


def _turn_upright(image: Image.Image) -> tuple[float, float]:
    """Turns the image itself. Returns its dots an inch across and down as it then stands, or 0 where unstated."""
    across, down = (float(dots or 0) for dots in image.info.get("dpi", (0, 0)))
    exif = image.getexif()
    exif[ExifTags.Base.Orientation] = orientation = _orientation(exif.get(ExifTags.Base.Orientation))
    # Or Pillow would write the other tags back, and fail on any that has the wrong type.
    for key in ("exif", "Raw profile type exif"):
        image.info.pop(key, None)
    ImageOps.exif_transpose(image, in_place=True)
    is_on_its_side = orientation > 4
    return (down, across) if is_on_its_side else (across, down)


def _orientation(stated: object) -> int:
    """EXIF's 1 to 8, though it be written as text, a byte or a fraction. Otherwise the reader finds which way is up."""
    if isinstance(stated, bytes):
        stated = stated.decode("latin-1")
    if isinstance(stated, str):
        stated = stated.strip(" \0")
    return next((number for number in range(1, 9) if stated in (number, str(number), chr(number))), 1)


def _grey(image: Image.Image) -> Pixels:
    """Converted a strip at a time, since each copy of a whole large image would take up to half a gigabyte."""
    if image.mode == "L" and not image.has_transparency_data:
        return np.asarray(image)
    rows = max(_STRIP_PIXELS // image.width, 1)
    boxes = [(0, top, image.width, min(top + rows, image.height)) for top in range(0, image.height, rows)]
    is_deep = image.mode.startswith(("I", "F"))
    white = max(float(_deep_values(image.crop(box)).max()) for box in boxes) if is_deep else 255
    paper = 0 if image.has_transparency_data and not is_deep and _has_light_ink(image) else 255
    page = np.empty((image.height, image.width), np.uint8)
    for box in boxes:
        strip = image.crop(box)
        page[box[1] : box[3]] = _deep_values(strip) * (255 / (white or 1)) if is_deep else _on_paper(strip, paper)
    return page


def _deep_values(strip: Image.Image) -> Floats:
    return np.nan_to_num(np.array(strip, np.float32), copy=False, posinf=0, neginf=0).clip(min=0)


def _on_paper(strip: Image.Image, paper: int) -> Pixels:
    if strip.mode == "LAB":
        return np.asarray(strip.getchannel("L"))
    if not strip.has_transparency_data:
        return np.asarray(strip.convert("L"))
    grey, alpha = strip.convert("RGBA").convert("LA").split()
    return np.asarray(Image.composite(grey, Image.new("L", grey.size, paper), alpha))


def _has_light_ink(image: Image.Image) -> bool:
    """Light ink on a transparent ground would vanish on white paper."""
    size = min(image.width, _SAMPLE_SIDE), min(image.height, _SAMPLE_SIDE)
    grey, alpha = np.moveaxis(
        np.asarray(image.resize(size, Image.Resampling.NEAREST).convert("RGBA").convert("LA")), 2, 0
    )
    opaque = alpha > 127
    return bool(0 < opaque.mean() < 0.5 and np.percentile(grey[opaque], 2) > 200)
