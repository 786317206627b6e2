"""From bytes to text."""

import codecs
from dataclasses import dataclass

import chardet

_UTF_8 = ("ascii", "utf-8", "utf-8-sig")
# What Windows and macOS programs save in western Europe and the Americas. A table has too few accented letters to tell
# more code pages apart: with five, one Windows-1252 manifest in ten is taken for another.
_CODE_PAGES = {"utf-16": 1200, "utf-16-le": 1200, "utf-16-be": 1200, "cp1252": 1252, "mac-roman": 10000}


@dataclass(frozen=True)
class Text:
    """A file's characters, and the encoding in which they were read."""

    content: str
    encoding: str

    @property
    def is_utf_8(self) -> bool:
        """Any other encoding is a guess, of which the user must be told."""
        return self.encoding.lower() in _UTF_8

    @property
    def code_page(self) -> int:
        """Windows' number for an encoding other than UTF-8, since a stored note holds only numbers."""
        return _CODE_PAGES[codecs.lookup(self.encoding).name]

    def caution(self) -> str:
        """What to tell the user. Empty for UTF-8."""
        if self.is_utf_8:
            return ""
        return f"The file is not UTF-8, and was read as {self.encoding}. If any letters are wrong, save it as UTF-8."


def decode(data: bytes) -> Text | None:
    """None if the bytes are not text.

    >>> decode("Müller".encode("cp1252"))
    Text(content='Müller', encoding='Windows-1252')
    """
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=[*_UTF_8, *_CODE_PAGES])["encoding"]
    return Text(data.decode(encoding, errors="replace").lstrip("\ufeff"), encoding) if encoding else None
