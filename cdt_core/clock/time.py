"""The time that the person was asked to show."""

import re
from dataclasses import dataclass

from cdt_core.errors import InputError

_TYPED_TIME = re.compile(r"(\d{1,2}) ?[:.h] ?(\d\d)(?::\d\d(?:\.\d+)?)? ?(?:[ap]\.?m\.?)?", re.IGNORECASE)


@dataclass(frozen=True)
class ClockTime:
    hour: int = 11
    minute: int = 10

    def __post_init__(self) -> None:
        if not (1 <= self.hour <= 12 and 0 <= self.minute < 60):
            raise InputError(f"A clock time has an hour of 1 to 12 and a minute of 0 to 59, not {self}.")

    @classmethod
    def parse(cls, text: str) -> "ClockTime":
        """
        >>> str(ClockTime.parse("23.10"))
        '11:10'
        """
        match = _TYPED_TIME.fullmatch(" ".join(text.split()))
        if not match or int(match[1]) > 24 or int(match[2]) > 59:
            raise InputError(f'"{text}" is not a time. Write the hour and two digits for the minute, as in 11:10.')
        return cls(int(match[1]) % 12 or 12, int(match[2]))

    def __str__(self) -> str:
        return f"{self.hour}:{self.minute:02}"

    @property
    def minute_place(self) -> float:
        """The numeral at which the minute hand belongs."""
        return self.minute / 5 or 12

    @property
    def hour_place(self) -> float:
        """Where a real clock's hour hand stands, in numerals."""
        return self.hour + self.minute / 60
