"""All that the dashboard needs of Streamlit beyond its public interface. Any release may change these names."""

from collections.abc import Iterable

import streamlit as st
from streamlit import cli_util, net_util, runtime
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile
from streamlit.web.server import server_util

from cdt_core.figures.canvas import data_url


def never_look_up_addresses() -> None:
    """Streamlit would ask an outside host for this computer's address when a WebSocket names another origin.

    It has no setting for that. A page that is served from here has the server's own origin, and needs no lookup.
    """
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


class _InlineMedia(MemoryMediaFileStorage):
    def get_url(self, file_id: str) -> str:
        file = self.get_file(file_id)
        return data_url(file.content, file.mimetype)


def send_media_inline() -> None:
    """Make every picture travel inside its page's own connection, and have no address on the server.

    Streamlit would serve it from /media to anyone who asks, and an <img> cannot say which tab it is in. That route
    keeps the storage that it was built with, which now stays empty.
    """
    runtime.get_instance().media_file_mgr._storage = _InlineMedia("")


def open_browser(link: str | None) -> None:
    """At this link, or else the dashboard's address. Streamlit does so for a plain script, but not for an `st.App`."""
    cli_util.open_browser(link or server_util.get_url(st.get_option("browser.serverAddress")))


def session_id() -> str | None:
    """That of the connection whose page is being drawn."""
    context = get_script_run_ctx()
    return context.session_id if context else None


def connected_sessions() -> set[str]:
    """The ids of those whose browser is there now."""
    return {info.session.id for info in runtime.get_instance()._session_mgr.list_active_sessions()}


def close_disconnected_sessions() -> int:
    """Streamlit would keep their pictures and callbacks until some later write. Returns how many there were."""
    server = runtime.get_instance()
    gone = {info.session.id for info in server._session_mgr.list_sessions()} - connected_sessions()
    for session in gone:
        server.close_session(session)
    return len(gone)


def draw_again(sessions: Iterable[str]) -> None:
    """Run the page of each of these that is connected. Any thread may call it."""
    server = runtime.get_instance()

    def rerun(session: str) -> None:
        if info := server._session_mgr.get_active_session_info(session):
            info.session.request_rerun(None)

    for session in sessions:
        server._get_async_objs().eventloop.call_soon_threadsafe(rerun, session)


def forget_widgets_off_the_page() -> None:
    """Drop the callbacks of the widgets that this run has not drawn."""
    context = get_script_run_ctx()
    if context is None:
        return
    widgets = context.session_state._state._new_widget_state.widget_metadata
    on_page = context.shared.widget_ids_this_run.snapshot()
    for widget_id in list(widgets):
        # A component's events come through a second widget, whose id contains the component's.
        if not any(one in widget_id for one in on_page):
            del widgets[widget_id]


def take_uploads(key: str) -> list[UploadedFile]:
    """The files of this uploader, which Streamlit then no longer keeps."""
    chosen = st.session_state.get(key) or []
    # A callback can be queued twice, and then finds only what is left of files that were already taken.
    files = [file for file in (chosen if isinstance(chosen, list) else [chosen]) if isinstance(file, UploadedFile)]
    context = get_script_run_ctx()
    if context and (remove := getattr(context.uploaded_file_mgr, "remove_file", None)):
        for file in files:
            remove(context.session_id, file.file_id)
    return files
