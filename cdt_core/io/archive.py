"""The files in a zip, read in memory."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from cdt_core.errors import UnreadableError
from cdt_core.io import limits

_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Member:
    """`size` is known before `read` unpacks anything."""

    name: str
    size: int
    read: Callable[[], bytes]


def is_clutter(path: PurePath) -> bool:
    """Whether an operating system, and not a person, put this file in the folder."""
    return any(part.startswith(".") or part.lower() in _SYSTEM_FILES for part in path.parts if part != "..")


def members(data: bytes) -> list[Member]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise UnreadableError("The zip is damaged or cut short.") from error
    found = [Member(i.filename.replace("\\", "/"), i.file_size, partial(_read, archive, i)) for i in archive.infolist()]
    return [member for member in found if not member.name.endswith("/") and not is_clutter(PurePath(member.name))]


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    limits.check_bytes(info.file_size)
    if info.flag_bits & 1:
        raise UnreadableError("The zip is password-protected.")
    try:
        with archive.open(info) as file:
            return file.read(info.file_size)
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        NotImplementedError,
        EOFError,
        OSError,
        ValueError,
    ) as error:
        raise UnreadableError(f"This file cannot be unpacked from the zip: {error}.") from error
