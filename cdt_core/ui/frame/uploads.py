"""Taking over uploaded files, so that they are the workspace's and not the connection's."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from cdt_core.io.archive import Member
from cdt_core.io.limits import MAX_BYTES
from cdt_core.review.workspace import Workspace
from cdt_core.ui import streamlit_internals
from cdt_core.ui.retention import store


def key(work: Workspace, name: str) -> str:
    """For an uploader, which is empty again after each `take`."""
    return f"{name}_{work.uploads_taken[name]}"


def uploader(
    work: Workspace,
    name: str,
    label: str,
    receive: Callable[[Workspace, str], object],
    max_bytes: int = MAX_BYTES,
    several: bool | Literal["directory"] = False,
) -> None:
    """One that acts at once. `receive` gets the workspace and the key with which to `take` the files."""
    own_key = key(work, name)
    on_change, megabytes = (
        work.later(receive, work, own_key),
        min(max_bytes // 2**20, st.get_option("server.maxUploadSize")),
    )
    if st.file_uploader(
        label, accept_multiple_files=several, key=own_key, max_upload_size=megabytes, on_change=on_change
    ):
        # It would be empty by now, had the next message not cut short the run that was taking its files.
        on_change()
        st.rerun()


def take(work: Workspace, key: str) -> list[Member]:
    """Streamlit would keep its copies until the tab closes, long after the next patient has come."""
    files = streamlit_internals.take_uploads(key)
    if not files:
        return []
    work.uploads_taken[key.rpartition("_")[0]] += 1
    store().make_room(sum(file.size for file in files), work)
    return [Member(file.name, file.size, file.getvalue) for file in files]
