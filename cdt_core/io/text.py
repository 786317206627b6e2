"""From bytes to text."""

from dataclasses import dataclass

import chardet

_UTF_8 = ("ascii", "utf-8", "utf-8-sig")
# What Windows and macOS programs save in western Europe and the Americas. A table has too few accented letters to tell
# more code pages apart: with five, one Windows-1252 manifest in ten is taken for another.
_OTHER_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")


@dataclass(frozen=True)
class Text:
    """A file's characters, and the encoding in which they were read."""

    content: str
    encoding: str

    @property
    def is_utf_8(self) -> bool:
        """Any other encoding is a guess, of which the user must be told."""
        return self.encoding.lower() in _UTF_8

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
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UTF_8 + _OTHER_ENCODINGS)["encoding"]
    return Text(data.decode(encoding, errors="replace").lstrip("\ufeff"), encoding) if encoding else None
