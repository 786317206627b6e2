"""Letting the user say which of a manifest's columns is which."""

import hashlib
from collections.abc import Callable

import streamlit as st

from cdt_core.errors import InputError
from cdt_core.io.archive import Member
from cdt_core.io.manifest import Manifest, columns_of, read_manifest
from cdt_core.io.manifest_columns import ROLES, proposed
from cdt_core.ui import text
from cdt_core.wording.phrases import listed

MAX_MANIFEST_MB = 20
_LABELS = {"file": "File", "time": "Time asked for", "id": "Id", "score": "Known score", "numerals": "Numerals"}
# No heading is empty: one that was is called by its column's number.
_NO_COLUMN = ""


def choose_columns(manifest: Member, needs_files: bool = True) -> Callable[[], Manifest]:
    """Shows a choice for each role. The result reads the manifest so, and raises InputError while any is open."""
    data = manifest.read()
    columns = columns_of(data)
    headings, (recognised, doubts) = list(columns), proposed(columns)
    content = hashlib.sha256(data).hexdigest()
    chosen: dict[str, str | None] = {}
    line = st.container(horizontal=True)
    for role in ROLES:
        options = headings if role == "file" and needs_files else [_NO_COLUMN, *headings]
        chosen[role] = line.selectbox(
            f"{_LABELS[role]} column",
            options,
            next((index for index, option in enumerate(options) if option == recognised[role]), None),
            lambda heading: heading or "(none)",
            key=f"column_{role}_{content}",
            placeholder="Choose",
            width=190,
        )
    undecided = [_LABELS[role].lower() for role, heading in chosen.items() if heading is None]
    unused = [f'"{heading}"' for heading in headings if heading not in chosen.values()]
    request = " ".join([f"Choose the manifest's column for the {listed(undecided)}.", *doubts])
    with st.container():
        if undecided:
            text.notice(request, "warning")
        elif unused:
            text.notice(f"Not used, and only copied to the table of results: {listed(unused)}.")

    def read() -> Manifest:
        if undecided:
            raise InputError(request)
        if not (chosen["file"] or chosen["id"]):
            raise InputError("Choose the column that holds the files' names, or the one that holds their ids.")
        return read_manifest(data, {role: heading for role, heading in chosen.items() if heading})

    return read
