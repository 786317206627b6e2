"""Sizes above any real use. They are checked before anything is decoded."""

from pathlib import Path

from cdt_core.errors import UnreadableError

MAX_BYTES = 100 * 2**20
MAX_PIXELS = 120_000_000
MAX_PAGES = 500
MAX_POINTS = 1_000_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(f"The file is {size / 2**20:.0f} MB; the limit is {MAX_BYTES // 2**20} MB.")
    if size == 0:
        raise UnreadableError("The file is empty.")


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise UnreadableError(
            f"The image is {width} by {height} pixels; the limit is {MAX_PIXELS // 10**6} megapixels."
        )


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise UnreadableError(f"The file has more than the limit of {MAX_PAGES} pages. Split it.")


def check_points(count: int) -> None:
    if count > MAX_POINTS:
        raise UnreadableError(f"The drawing has more than the limit of {MAX_POINTS:,} points.")


def read_file(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError as error:
        raise UnreadableError("There is no such file.") from error
    except (OSError, ValueError) as error:
        if isinstance(error, UnreadableError):
            raise
        raise UnreadableError(f"The file cannot be opened: {getattr(error, 'strerror', error)}.") from error
