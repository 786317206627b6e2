"""A workbook's number as its cell shows it, for the formats in which ids and times are kept."""

import re

# A locale or a colour, and the marks that only pad a cell.
_UNSEEN = r"\[[^]]*\]|[_*]."
_PART = re.compile(rf'{_UNSEEN}|"[^"]*"|\\.|.')
_DIGIT_OR_TEXT = re.compile(r'[0#]|".*"|\\.|[-/(): ]')
_DECIMALS = re.compile(r"0+\.(0+)")


def as_shown(number: float, number_format: str) -> str:
    """With the format's leading and trailing zeros and its fixed text. Nothing is rounded.

    >>> as_shown(42.0, "00000"), as_shown(1234.0, '"A-"00-000'), as_shown(11.1, "0.00"), as_shown(2.5, "0")
    ('00042', 'A-01-234', '11.10', '2.5')
    """
    parts = [part for part in _PART.findall(number_format.split(";")[0]) if not re.fullmatch(_UNSEEN, part)]
    is_whole = float(number).is_integer()
    if is_whole and number >= 0 and all(map(_DIGIT_OR_TEXT.fullmatch, parts)):
        return _filled_in(str(int(number)), parts)
    if zeros := _DECIMALS.fullmatch("".join(parts)):
        shown = f"{number:0{len(parts)}.{len(zeros[1])}f}"
        if float(shown) == number:
            return shown
    return str(int(number)) if is_whole else str(number)


def _filled_in(digits: str, parts: list[str]) -> str:
    """The digits take their places from the right, and the first place takes all that are left."""
    places = [index for index, part in enumerate(parts) if part in ("0", "#")]
    if not places:
        return digits
    shown = [part.strip('"').removeprefix("\\") for part in parts]
    for place in reversed(places):
        taken = digits if place == places[0] else digits[-1:]
        digits = digits.removesuffix(taken)
        shown[place] = taken or parts[place].replace("#", "")
    return "".join(shown).strip()
