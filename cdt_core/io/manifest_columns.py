"""Which of a manifest's columns is which, by their headings and, for the time, by what they hold."""

import re

from cdt_core.errors import InputError
from cdt_core.io import exported
from cdt_core.io.manifest_times import doubt_about_another_column, doubt_about_the_time_column

# For each role, the headings that it may have, once they are cut down to lower-case letters.
_HEADINGS = {
    "file": r"(image|scan|clock)?(file|filename|filepath|path)|image|imagename|scan|scanname",
    "page": r"page(number|no)?",
    "clock": r"clock(number|no)?",
    "time": r"(target|asked|requested|instructed|clock|test)?time(asked|askedfor|requested|target|toset|todraw|set)?",
    "id": r"(patient|participant|subject|case|study|record)?id|patient|participant|subject|patientreference",
    "score": r"(known|true|rater|manual|expert|reference)?(cdt|clock)?(shulman)?score|shulman|rating",
    "numerals": r"numerals",
}
ROLES = tuple(_HEADINGS)
# These say which of a file's clocks a row is about.
PLACE_ROLES = "page", "clock"
# What may stand in brackets after "time" without making it some other time, such as the visit's.
_STILL_THE_TIME = r"(hh?mm(ss)?|asked(for)?|target|requested|set|clock|h)?"
# In place of a heading, to say that no column has the time.
NO_TIME_COLUMN = "none"
_SAY_WHICH = (
    f"Say which column holds the time that was asked for, with --time-column HEADING or --time-column {NO_TIME_COLUMN} "
    "(in Python, time_column=)."
)

# The cells under each heading, in the order of the header.
Columns = dict[str, list[str]]


def role_of(heading: str) -> str | None:
    """The role that the heading names, if any."""
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, _bare(heading))), None)


def usable(columns: Columns) -> Columns:
    """Those that may have a role: all but the machine's output, in a table of results that we wrote."""
    output = exported.output_among(columns)
    return {heading: cells for heading, cells in columns.items() if heading not in output}


def recognised(columns: Columns, time_column: str | None = None) -> dict[str, str]:
    """The heading of each role that has one. Raises InputError wherever `proposed` would ask a person.

    `time_column` is that person's answer for the time: a heading, or NO_TIME_COLUMN.
    """
    headings = {}
    for role in ROLES:
        if role == "time" and time_column is not None:
            headings[role] = _named(time_column, usable(columns))
        else:
            headings[role] = _heading_of(role, columns)
    return {role: heading for role, heading in headings.items() if heading}


def proposed(columns: Columns) -> tuple[dict[str, str | None], list[str]]:
    """For a person to check: each role's heading, or "" for none. It is None where a sentence gives a doubt."""
    headings: dict[str, str | None] = {}
    doubts = []
    for role in ROLES:
        try:
            headings[role] = _heading_of(role, columns)
        except _AmbiguousError as error:
            headings[role] = None
            doubts.append(error.doubt)
    return headings, doubts


class _AmbiguousError(InputError):
    def __init__(self, role: str, doubt: str) -> None:
        super().__init__(f"{doubt} {_SAY_WHICH if role == 'time' else 'Rename all but one.'}")
        self.doubt = doubt


def _named(time_column: str, columns: Columns) -> str:
    if time_column in columns:
        return time_column
    alike = [heading for heading in columns if heading.casefold() == time_column.casefold()]
    if len(alike) == 1:
        return alike[0]
    if time_column.casefold() == NO_TIME_COLUMN:
        return ""
    raise InputError(f'The manifest has no column "{time_column}". It has {_quoted(list(columns))}.')


def _heading_of(role: str, columns: Columns) -> str:
    is_ours = exported.is_ours(columns)
    if is_ours and exported.HEADINGS.get(role) in columns:
        return exported.HEADINGS[role]
    columns = usable(columns)
    found = [heading for heading in columns if role_of(heading) == role]
    if is_ours:
        # Our known_score is always there. Left empty, it is no rival to a column that a person added.
        found = [heading for heading in found if any(columns[heading])] or found
    if role in PLACE_ROLES:
        # A "clock" that says "command" or "copy" is the user's own column.
        found = [heading for heading in found if _is_mostly_numbers(columns[heading])]
    if role in ("file", "id"):
        # A plain "file" beside a "path", or an "id" beside a "subject", leaves no doubt. A "time" might.
        found = [heading for heading in found if _bare(heading) == role] or found
    if len(found) > 1:
        raise _AmbiguousError(role, f"The manifest's columns {_quoted(found)} could each be the {role}.")
    heading = found[0] if found else ""
    if role == "time" and (doubt := _doubt_about_the_time(heading, columns)):
        raise _AmbiguousError(role, doubt)
    return heading


def _is_mostly_numbers(cells: list[str]) -> bool:
    numbers = [cell for cell in cells if re.fullmatch(r"\d+([.,]0+)?", cell)]
    return 2 * len(numbers) >= sum(map(bool, cells)) > 0


def _doubt_about_the_time(heading: str, columns: Columns) -> str:
    if _may_be_another_time(heading):
        return f'The manifest\'s "{heading}" may not be the time asked for.'
    if heading and any(columns[heading]):
        return doubt_about_the_time_column(heading, columns[heading])
    for other, cells in columns.items():
        if role_of(other) is None and (doubt := doubt_about_another_column(other, cells)):
            return doubt
    return ""


def _quoted(headings: list[str]) -> str:
    return " and ".join(f'"{heading}"' for heading in headings)


def _may_be_another_time(heading: str) -> bool:
    bracketed = re.search(r"[(\[](.*)[)\]]", heading)
    return bracketed is not None and not re.fullmatch(_STILL_THE_TIME, _letters(bracketed[1]))


def _bare(heading: str) -> str:
    """Its letters, without what stands in brackets."""
    return _letters(re.sub(r"\(.*\)|\[.*\]", "", heading))


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())
