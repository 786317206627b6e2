"""The case file, `.cdt.json`: one clock with its reading, corrections, settings and stored result."""

import base64
import io
import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from PIL import Image
from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from cdt_core.case.case import READERS, Case, Origin, Settings
from cdt_core.clock.assessment import LEVELS, Assessment
from cdt_core.clock.corrections import Correction
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.reading import Reading
from cdt_core.clock.visit import SignOff, Visit
from cdt_core.drawing.process import ProcessMeasures
from cdt_core.errors import UnreadableError
from cdt_core.io.images import open_image
from cdt_core.io.stroke_json import from_record, to_record
from cdt_core.io.tables import decode
from cdt_core.scoring.schemes import SCHEMES

FORMAT_VERSION = 1
_MARKER = re.compile(rb'"format"\s*:\s*"cdt-case"')


@dataclass(frozen=True)
class StoredDrawing:
    """The clock's crop as a base64 PNG, and any strokes in its pixels, as in a stroke file."""

    picture_png: str
    pen: dict[str, Any] | None


@dataclass(frozen=True)
class StoredResult:
    """The rules' result before and after the corrections, and the clinician's, which is null until confirmed."""

    machine: Assessment
    corrected: Assessment
    sign_off: SignOff | None
    process: ProcessMeasures | None


@with_config(ConfigDict(allow_inf_nan=False))
@dataclass(frozen=True)
class CaseFile:
    """One clock. `reading` is the machine's; `corrections` apply to it in order."""

    format: Literal["cdt-case"]
    format_version: Literal[1]
    versions: dict[str, str]
    visit: Visit
    settings: Settings
    reading: Reading
    corrections: tuple[Correction, ...]
    result: StoredResult
    drawing: StoredDrawing


@cache
def _adapter() -> TypeAdapter[CaseFile]:
    return TypeAdapter(CaseFile)


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | _adapter().json_schema()


def is_case_file(data: bytes) -> bool:
    # Dropping zero bytes lets the marker be found in UTF-16 too, as some editors save it.
    return b"{" in data[:64] and _MARKER.search(data.replace(b"\0", b"")) is not None


def dump(case: Case) -> bytes:
    """The source's file name is left out, since it often names the patient."""
    png = io.BytesIO()
    Image.fromarray(case.picture).save(png, "PNG")
    drawing = StoredDrawing(base64.b64encode(png.getvalue()).decode(), to_record(case.pen) if case.pen else None)
    result = StoredResult(case.machine_assessment, case.assessment, case.sign_off, case.process)
    stored = CaseFile(
        "cdt-case", 1, case.versions, case.visit, case.settings, case.machine_reading, case.corrections, result, drawing
    )
    return _adapter().dump_json(stored)


def load(data: bytes) -> Case:
    """The case as it was saved. No network runs and no rule is applied again."""
    try:
        fields = json.loads(decode(data) or "")
        version = fields.get("format_version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise UnreadableError(f"This case file has format version {version}. Update the software to open it.")
        stored = _adapter().validate_python(fields)
        picture = open_image(base64.b64decode(stored.drawing.picture_png)).load(0).image
    except UnreadableError:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        raise UnreadableError(
            f"The case file is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}."
        ) from error
    except (ValueError, AttributeError, RecursionError) as error:
        raise UnreadableError(f"The case file is damaged or cut short: {error}.") from error
    if picture is None or picture.shape != (SHEET_SIZE, SHEET_SIZE):
        raise UnreadableError(f"The case file is damaged: its picture is not {SHEET_SIZE} pixels square.")
    result = stored.result
    case = Case(
        Origin("case file"),
        picture,
        from_record(stored.drawing.pen) if stored.drawing.pen else None,
        stored.settings,
        stored.reading,
        result.machine,
        result.corrected,
        result.process,
        stored.versions,
        stored.corrections,
        stored.visit,
        result.sign_off,
    )
    _check(case)
    return case


def _check(case: Case) -> None:
    faults = {
        "an unknown scheme or reader": case.settings.scheme not in SCHEMES or case.settings.reader not in READERS,
        "a score outside 1 to 6": not {case.assessment.score, case.machine_assessment.score} <= LEVELS.keys(),
        "a face of no size": any(min(r.face.radius, r.face.aspect) <= 0 for r in (case.machine_reading, case.reading)),
    }
    for fault, present in faults.items():
        if present:
            raise UnreadableError(f"The case file is damaged: it has {fault}.")
