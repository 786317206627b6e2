"""The files in a zip, read in memory."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from cdt_core.errors import UnreadableError
from cdt_core.io import limits

_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")
_UTF8_FLAG = 0x800


@dataclass(frozen=True)
class Member:
    """`size` is known before `read` unpacks anything. `archive` is the name of the zip that it came in, if any."""

    name: str
    size: int
    read: Callable[[], bytes]
    archive: str = ""

    @property
    def path(self) -> str:
        return f"{self.archive}/{self.name}" if self.archive else self.name


def is_clutter(path: PurePath) -> bool:
    """Whether an operating system, and not a person, put this file in the folder."""
    return any(part.startswith(".") or part.lower() in _SYSTEM_FILES for part in path.parts if part != "..")


def members(data: bytes, name: str) -> list[Member]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise UnreadableError("The zip is damaged or cut short.") from error
    found = []
    for info in archive.infolist():
        inside = _name_of(info).replace("\\", "/")
        if not inside.endswith("/") and not is_clutter(PurePath(inside)):
            found.append(Member(inside, info.file_size, partial(_read, archive, info), name))
    if not found:
        raise UnreadableError("The zip holds no files.")
    return told_apart(found)


def told_apart(files: list[Member]) -> list[Member]:
    """Files that share a path are numbered in order, as "a (1).png" and "a (2).png".

    None keeps the plain name, since a manifest's row with that name could mean any of them.
    """
    counts = Counter(file.path for file in files)
    taken = set(counts)
    distinct = []
    for file in files:
        stem, suffix = os.path.splitext(file.name)
        renamed, number = file, 0
        while counts[file.path] > 1 and renamed.path in taken:
            number += 1
            renamed = replace(file, name=f"{stem} ({number}){suffix}")
        taken.add(renamed.path)
        distinct.append(renamed)
    return distinct


def without_number(name: str) -> str:
    """The name as it was before `told_apart`."""
    stem, suffix = os.path.splitext(name)
    return re.sub(r" \(\d+\)$", "", stem) + suffix


def _name_of(info: zipfile.ZipInfo) -> str:
    """`zip` and macOS write UTF-8 without the flag that says so, and Python then reads it as code page 437."""
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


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
