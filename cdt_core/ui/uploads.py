"""Taking over uploaded files, so that they are the workspace's and not the connection's."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from cdt_core.io.archive import Member
from cdt_core.ui.retention import store
from cdt_core.ui.workspace import Workspace


def key(work: Workspace, name: str) -> str:
    """For an uploader, which is empty again after each `take`."""
    return f"{name}_{work.uploads_taken}"


def take(work: Workspace, key: str) -> list[Member]:
    """Streamlit would keep its copies until the tab closes, long after the next patient has come."""
    chosen = st.session_state.get(key) or []
    # A callback can be queued twice, and then finds only what is left of files that were already taken.
    files = [file for file in (chosen if isinstance(chosen, list) else [chosen]) if isinstance(file, UploadedFile)]
    if not files:
        return []
    work.uploads_taken += 1
    context = get_script_run_ctx()
    if context and (remove := getattr(context.uploaded_file_mgr, "remove_file", None)):
        for file in files:
            remove(context.session_id, file.file_id)
    store().make_room(sum(file.size for file in files), work)
    return [Member(file.name, file.size, file.getvalue) for file in files]
