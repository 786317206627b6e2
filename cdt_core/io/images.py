"""Image files as grey pages, upright and with square pixels."""

import io
import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from cdt_core.drawing.drawing import MM_PER_INCH, Drawing, Pixels
from cdt_core.errors import UnreadableError
from cdt_core.io import limits
from cdt_core.io.document import Document

pi_heif.register_heif_opener()
# Pillow would otherwise warn about images that are within our own limit.
Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS
_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "HEIF", "GIF")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+", b"GIF8")
_SCANNER_DPI = (100, 150, 200, 300, 400, 600, 1200)
_MAX_SCANNED_MM = 435  # the long side of A3 or tabloid paper


def is_image(data: bytes) -> bool:
    bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
    heif = data[4:8] == b"ftyp" and data[8:11] in (b"hei", b"hev", b"mif", b"msf")
    return data.startswith(_SIGNATURES) or data[8:12] == b"WEBP" or bitmap or heif


def open_image(data: bytes) -> Document:
    with _opened(data) as image:
        # The further frames of other formats are previews, depth maps or animation.
        pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    limits.check_pages(pages)

    def load(index: int) -> Drawing:
        with _opened(data) as image:
            if index:
                image.seek(index)
            limits.check_pixels(*image.size)
            mm_per_pixel = _mm_per_pixel(image)
            return Drawing(image=_page(image), mm_per_pixel=mm_per_pixel)

    return Document(pages, load)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            yield image
    except UnreadableError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise UnreadableError(f"The image is over the limit of {limits.MAX_PIXELS // 10**6} megapixels.") from error
    except UnidentifiedImageError as error:
        raise UnreadableError("The image is damaged or cut short: its header cannot be read.") from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, RuntimeError, struct.error) as error:
        raise UnreadableError(f"The image is damaged or cut short ({error}).") from error


def _mm_per_pixel(image: Image.Image) -> float | None:
    """Screens and cameras state a resolution too. Only a scanner's setting, on a page that would fit one, is true."""
    dpi = max(float(dots or 0) for dots in image.info.get("dpi", (0, 0)))
    is_scanner_setting = any(math.isclose(dpi, usual, rel_tol=0.025) for usual in _SCANNER_DPI)
    from_camera = ExifTags.Base.FocalLength in image.getexif().get_ifd(ExifTags.IFD.Exif)
    if not is_scanner_setting or from_camera or max(image.size) * MM_PER_INCH / dpi > _MAX_SCANNED_MM:
        return None
    return MM_PER_INCH / dpi


def _page(image: Image.Image) -> Pixels:
    across, down = (float(dots or 0) for dots in image.info.get("dpi", (0, 0)))
    if image.getexif().get(ExifTags.Base.Orientation, 1) > 4:  # stored on its side
        across, down = down, across
    if image.format in ("JPEG", "MPO") and image.mode == "RGB":
        image.draft("L", None)
    ImageOps.exif_transpose(image, in_place=True)
    grey = _grey(image)
    # A standard fax has half as many dots down as across.
    if across > 0 and down > 0 and 1.05 < max(across, down) / min(across, down) < 5:
        finest = max(across, down)
        size = round(grey.width * finest / across), round(grey.height * finest / down)
        limits.check_pixels(*size)
        grey = grey.resize(size, Image.Resampling.BILINEAR)
    return np.asarray(grey)


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        deep = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0).clip(min=0)
        deep *= 255 / (deep.max() or 1)
        return Image.fromarray(deep.astype(np.uint8))
    if image.mode == "LAB":
        return image.getchannel("L")
    if not image.has_transparency_data:
        return image if image.mode == "L" else image.convert("L")
    grey, alpha = image.convert("RGBA").convert("LA").split()
    # Light ink on a transparent ground would vanish on white paper.
    opaque = np.asarray(alpha) > 127
    light_ink = 0 < opaque.mean() < 0.5 and np.percentile(np.asarray(grey)[opaque], 2) > 200
    return Image.composite(grey, Image.new("L", grey.size, 0 if light_ink else 255), alpha)
