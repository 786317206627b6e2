"""Letting the user say which sheet of a workbook is the manifest, and which of its columns is which."""

import hashlib
from dataclasses import dataclass, field

import streamlit as st

from cdt_core.errors import InputError
from cdt_core.io import exported
from cdt_core.io.archive import Member
from cdt_core.io.manifest import Manifest, columns_of, read_manifest, sheets_that_list_files
from cdt_core.io.manifest_columns import ROLES, proposed, usable
from cdt_core.io.tables import sheet_names
from cdt_core.ui.frame import text
from cdt_core.wording.phrases import listed

MAX_MANIFEST_MB = 20
_LABELS = {
    "file": "File",
    "page": "Page",
    "clock": "Clock",
    "time": "Time asked for",
    "id": "Id",
    "score": "Known score",
    "numerals": "Numerals",
}
# No heading is empty: one that was is called by its column's number.
_NO_COLUMN = ""
_WIDTH_PX = 190


@dataclass(frozen=True)
class Choice:
    """How to read a manifest. `request` says what the user has yet to choose, if anything."""

    data: bytes
    sheet: str | None = None
    headings: dict[str, str] = field(default_factory=dict)
    request: str = ""

    def read(self) -> Manifest:
        """Raises InputError while a choice is open."""
        if self.request:
            raise InputError(self.request)
        return read_manifest(self.data, self.headings, sheet=self.sheet)


def choose_columns(manifest: Member, needs_files: bool = True) -> Choice:
    """Shows a choice of the sheet, if there are several, and one for each role."""
    data = manifest.read()
    content = hashlib.sha256(data).hexdigest()
    line = st.container(horizontal=True)
    sheets, sheet = sheet_names(data), None
    if len(sheets) > 1:
        listing = sheets_that_list_files(data)
        index = sheets.index(listing[0]) if len(listing) == 1 else None
        sheet = line.selectbox("Sheet", sheets, index, key=f"sheet_{content}", placeholder="Choose", width=_WIDTH_PX)
        if sheet is None:
            request = "Choose the workbook's sheet."
            text.notice(request, "warning")
            return Choice(data, request=request)
    columns = columns_of(data, sheet)
    headings = list(usable(columns))
    recognised, doubts = proposed(columns)
    chosen: dict[str, str | None] = {}
    for role in ROLES:
        options = headings if role == "file" and needs_files else [_NO_COLUMN, *headings]
        chosen[role] = line.selectbox(
            f"{_LABELS[role]} column",
            options,
            next((index for index, option in enumerate(options) if option == recognised[role]), None),
            lambda heading: heading or "(none)",
            key=f"column_{role}_{content}_{sheet}",
            placeholder="Choose",
            width=_WIDTH_PX,
        )
    undecided = [_LABELS[role].lower() for role, heading in chosen.items() if heading is None]
    request = ""
    if undecided:
        request = " ".join([f"Choose the manifest's column for the {listed(undecided)}.", *doubts])
    elif not (chosen["file"] or chosen["id"]):
        request = "Choose the column that holds the files' names, or the one that holds their ids."
    not_copied = exported.GIVEN if exported.is_ours(columns) else ()
    unused = [f'"{heading}"' for heading in headings if heading not in (*chosen.values(), *not_copied)]
    with st.container():
        if request:
            text.notice(request, "warning")
        elif unused:
            text.notice(f"Not used, and only copied to the table of results: {listed(unused)}.")
    return Choice(data, sheet, {role: heading for role, heading in chosen.items() if heading}, request)
