"""Which of a manifest's columns is which, by their headings and, for the time, by what they hold."""

import re

from cdt_core.errors import InputError

# For each role, the headings that it may have, once they are cut down to lower-case letters.
_HEADINGS = {
    "file": r"(image|scan|clock)?(file|filename|filepath|path)|image|imagename|scan|scanname",
    "time": r"(target|asked|requested|instructed|clock|test)?time(asked|askedfor|requested|target|toset|todraw|set)?",
    "id": r"(patient|participant|subject|case|study|record)?id|patient|participant|subject|patientreference",
    "score": r"(known|true|rater|manual|expert|reference)?(cdt|clock)?(shulman)?score|shulman|rating",
    "numerals": r"numerals",
}
ROLES = tuple(_HEADINGS)
# What may stand in brackets after "time" without making it some other time, such as the visit's.
_STILL_THE_TIME = r"(hh?mm(ss)?|asked(for)?|target|requested|set|clock|h)?"
_A_TIME = re.compile(r"[0-2]?\d:[0-5]\d(:[0-5]\d)?")
# A test asks for 1 to 12 o'clock, and a multiple of five minutes.
_A_TIME_TO_DRAW = re.compile(r"(0?[1-9]|1[0-2]):[0-5][05](:00)?")

# The cells under each heading, in the order of the header.
Columns = dict[str, list[str]]


def role_of(heading: str) -> str | None:
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, _bare(heading))), None)


def recognised(header: list[str]) -> dict[str, str]:
    """The heading of each role that has one. Raises InputError if that is ambiguous."""
    headings = {role: _heading_of(role, header) for role in ROLES}
    return {role: heading for role, heading in headings.items() if heading}


def proposed(columns: Columns) -> tuple[dict[str, str | None], list[str]]:
    """For a person to check: each role's heading, or "" for none. It is None where a sentence gives a doubt."""
    headings: dict[str, str | None] = {}
    doubts = []
    for role in ROLES:
        try:
            headings[role] = _heading_of(role, list(columns))
        except _AmbiguousError as error:
            headings[role] = None
            doubts.append(error.doubt)
    if headings["time"] is not None and (doubt := doubt_about_times(columns, headings["time"])):
        headings["time"] = None
        doubts.append(doubt)
    return headings, doubts


def doubt_about_times(columns: Columns, time_heading: str) -> str:
    """A sentence if the time's column holds times of day, or if there is none and another column holds times."""
    if time_heading:
        odd = [
            cell for cell in columns[time_heading] if _A_TIME.fullmatch(cell) and not _A_TIME_TO_DRAW.fullmatch(cell)
        ]
        return f'The column "{time_heading}" holds {odd[0]}, which may be a time of day.' if odd else ""
    for heading, cells in columns.items():
        if any(cells) and all(_A_TIME.fullmatch(cell) for cell in cells if cell):
            return f'The column "{heading}" holds times, which may be those that were asked for.'
    return ""


class _AmbiguousError(InputError):
    def __init__(self, doubt: str, remedy: str) -> None:
        super().__init__(f"{doubt} {remedy}")
        self.doubt = doubt


def _heading_of(role: str, header: list[str]) -> str:
    found = [heading for heading in header if role_of(heading) == role]
    if role in ("file", "id"):
        # A plain "file" beside a "path", or an "id" beside a "subject", leaves no doubt. A "time" might.
        found = [heading for heading in found if _bare(heading) == role] or found
    if len(found) > 1:
        names = " and ".join(f'"{heading}"' for heading in found)
        raise _AmbiguousError(f"The manifest's columns {names} could each be the {role}.", "Rename all but one.")
    if role == "time" and any(map(_may_be_another_time, found)):
        raise _AmbiguousError(
            f'The manifest\'s "{found[0]}" may not be the time asked for.', 'If it is, name it "time".'
        )
    return found[0] if found else ""


def _may_be_another_time(heading: str) -> bool:
    bracketed = re.search(r"[(\[](.*)[)\]]", heading)
    return bracketed is not None and not re.fullmatch(_STILL_THE_TIME, _letters(bracketed[1]))


def _bare(heading: str) -> str:
    """Its letters, without what stands in brackets."""
    return _letters(re.sub(r"\(.*\)|\[.*\]", "", heading))


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())
