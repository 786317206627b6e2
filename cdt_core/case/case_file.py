"""The case file, `.cdt.json`: a visit's one or two clocks, each with its reading, corrections and stored result."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from cdt_core.case import format_1, format_2, format_3, upgrade_1, upgrade_2
from cdt_core.case.case import Case, Origin
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.case.from_file import case_of
from cdt_core.case.to_file import stored_clock
from cdt_core.errors import UnreadableError
from cdt_core.io.load import attached_case_file

FORMAT_VERSION = 3
_MARKER = re.compile(rb'"format"\s*:\s*"cdt-case"')


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | format_3.CaseFile.model_json_schema()


def is_case_file(data: bytes) -> bool:
    # Dropping zero bytes lets the marker be found in UTF-16 too, as some editors save it.
    return b"{" in data[:64] and _MARKER.search(data.replace(b"\0", b"")) is not None


def held_in(data: bytes) -> bytes | None:
    """The case file that this file is, or that it carries as our PDF does. None for any other file.

    Raises UnreadableError for a PDF that cannot be opened.
    """
    return data if is_case_file(data) else attached_case_file(data)


def dump(case: Case, second: Case | None = None) -> bytes:
    """`second` is the visit's other clock, such as the copy that follows the command."""
    stored = format_3.CaseFile(
        format="cdt-case",
        format_version=3,
        second_clock=stored_clock(second) if second else None,
        copy_comparison=_copy_comparison([case, second]) if second else None,
        **dict(stored_clock(case)),
    )
    return stored.model_dump_json().encode()


def _copy_comparison(cases: list[Case]) -> format_2.CopyComparison | None:
    both = CommandAndCopy.among(cases)
    if both is None or (changes := both.changes) is None:
        return None
    mended, kept, new = (tuple(one.code for one in faults) for faults in (changes.gone, changes.kept, changes.added))
    return format_2.CopyComparison(mended=mended, kept=kept, new=new, text=both.comparison)


def load(data: bytes, name: str = "case file") -> list[Case]:
    """The visit's clocks as they were saved. No network runs, and no stored result is worked out again."""
    try:
        fields = json.loads(data)
        json.dumps(fields, ensure_ascii=False).encode()  # half a surrogate pair could be read, and never written
        return _cases(fields, name)
    except UnreadableError:
        raise
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()]
        raise UnreadableError(f"The case file is damaged at {faults[0]}.") from error
    except UnicodeDecodeError as error:
        # A guess at its encoding could change a patient's reference.
        raise UnreadableError("The case file is cut short, or no longer UTF-8. Save it as UTF-8.") from error
    except (ValueError, AttributeError, RecursionError) as error:
        raise UnreadableError(f"The case file is damaged or cut short: {error}.") from error


def _cases(fields: dict[str, Any], name: str) -> list[Case]:
    version = fields.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UnreadableError(f"This case file has format version {version}. Update the software to open it.")
    if version in (1, 2):
        clocks = map(upgrade_2.upgrade, _clocks_in_format_2(fields))
        return [upgrade_2.completed(case) for case in _numbered(clocks, name)]
    stored = format_3.CaseFile.model_validate(fields)
    return _numbered(filter(None, [stored, stored.second_clock]), name)


def _clocks_in_format_2(fields: dict[str, Any]) -> list[format_2.Clock]:
    if fields["format_version"] == 1:
        return [upgrade_1.upgrade(format_1.CaseFile.model_validate(fields))]
    stored = format_2.CaseFile.model_validate(fields)
    return list(filter(None, [stored, stored.second_clock]))


def _numbered(clocks: Iterable[format_3.Clock], name: str) -> list[Case]:
    return [case_of(clock, Origin(name, clock=number)) for number, clock in enumerate(clocks, 1)]
