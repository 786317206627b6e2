"""The forms in which a caller may hand over a drawing."""

from __future__ import annotations

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from cdt_core.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from PIL import Image

PathLike = str | os.PathLike[str]
File: TypeAlias = "PathLike | bytes | BinaryIO | np.ndarray | Image.Image"


def optional_path(folder: PathLike | None) -> Path | None:
    return None if folder is None else Path(folder)


def named_source(file: File) -> tuple[str, Callable[[], bytes]]:
    """Its name, and a function that gives its bytes. Every form goes through the one loader, and so reads alike."""
    import numpy as np
    from PIL import Image

    from cdt_core.io.limits import MAX_BYTES, read_file

    if isinstance(file, str | os.PathLike):
        return str(file), lambda: read_file(Path(file))
    if isinstance(file, bytes | bytearray):
        return "bytes", lambda: bytes(file)
    if isinstance(file, np.ndarray | Image.Image):
        data = _encoded(file if isinstance(file, Image.Image) else _image_of(file))
        return "image", lambda: data
    content = file.read(MAX_BYTES + 1) if hasattr(file, "read") and not isinstance(file, io.TextIOBase) else None
    if not isinstance(content, bytes):
        raise InputError(
            f'Give a path, bytes, a file opened with "rb", an array or a PIL image, and not {type(file).__name__}.'
        )
    return str(getattr(file, "name", "file")), lambda: content


def _image_of(array: np.ndarray) -> Image.Image:
    """From (height, width), or with 1, 3 or 4 channels last. Floats run from 0 to 1, or else to 255."""
    import numpy as np
    from PIL import Image

    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    is_picture = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))
    if not is_picture or not array.size or array.dtype.kind not in "buif":
        raise InputError(f"An image is numbers, (height, width) or (height, width, 3 or 4), and not {array.shape}.")
    if array.dtype == np.uint8:
        return Image.fromarray(array)
    if not np.isfinite(array).all() or array.min() < 0:
        raise InputError("The image has values that are negative or not finite.")
    white = 1 if array.max() <= 1 else max(float(array.max()), 255)
    return Image.fromarray(np.rint(array * (255 / white)).astype(np.uint8))


def _encoded(image: Image.Image) -> bytes:
    """TIFF holds every mode without loss."""
    from PIL import ImageOps

    if getattr(image, "n_frames", 1) > 1 and image.format != "MPO":  # a phone's JPEG with a preview in it
        raise InputError("This PIL image has several pages or frames. Give its file, or one page as `image.copy()`.")
    file = io.BytesIO()
    resolution = {"dpi": image.info["dpi"]} if "dpi" in image.info else {}
    upright = ImageOps.exif_transpose(image)
    if upright.has_transparency_data:
        upright = upright.convert("RGBA")
    upright.save(file, "TIFF", compression="tiff_lzw", **resolution)
    return file.getvalue()
