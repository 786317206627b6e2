"""The case file, `.cdt.json`: a visit's one or two clocks, each with its reading, corrections and stored result."""

import json
import re
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from cdt_core.case import format_1, format_2
from cdt_core.case.case import Case, Origin
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.case.from_file import case_of
from cdt_core.case.to_file import stored_clock
from cdt_core.case.upgrade import upgrade
from cdt_core.clock.assessment import Assessment
from cdt_core.clock.reading import Reading
from cdt_core.errors import UnreadableError

FORMAT_VERSION = 2
_MARKER = re.compile(rb'"format"\s*:\s*"cdt-case"')


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | format_2.CaseFile.model_json_schema()


def is_case_file(data: bytes) -> bool:
    # Dropping zero bytes lets the marker be found in UTF-16 too, as some editors save it.
    return b"{" in data[:64] and _MARKER.search(data.replace(b"\0", b"")) is not None


def dump(case: Case, second: Case | None = None) -> bytes:
    """`second` is the visit's other clock, such as the copy that follows the command."""
    stored = format_2.CaseFile(
        format="cdt-case",
        format_version=2,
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
    if version == 1:
        return [_with_measures(case_of(upgrade(format_1.CaseFile.model_validate(fields)), Origin(name)))]
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UnreadableError(f"This case file has format version {version}. Update the software to open it.")
    stored = format_2.CaseFile.model_validate(fields)
    cases = [case_of(stored, Origin(name))]
    if stored.second_clock:
        cases.append(case_of(stored.second_clock, Origin(name, clock=2)))
    return cases


def _with_measures(case: Case) -> Case:
    """What format 1 did not store is taken from its stored reading."""

    def filled_in(stored: Assessment, reading: Reading) -> Assessment:
        today = case.settings.assess(reading)
        return replace(
            stored, measures=today.measures, other_scales=today.other_scales, reading_complete=today.reading_complete
        )

    return replace(
        case,
        machine_assessment=filled_in(case.machine_assessment, case.machine_reading),
        assessment=filled_in(case.assessment, case.reading),
    )
