"""What passes between a browser tab and its work. web/transport.js is its other half.

The tab sends its token and its numbered messages, again and again until they are acknowledged. So neither a reload,
nor a change of page, nor a lost connection loses a stroke, a correction or a typed detail.
"""

import base64
import uuid
from collections.abc import Iterator
from typing import Any

import streamlit as st

from cdt_core.review.store import Tab
from cdt_core.review.workspace import Delivery
from cdt_core.ui import streamlit_internals
from cdt_core.ui.frame.components import component
from cdt_core.ui.retention import store
from cdt_core.ui.server import DELIVERY_PATH

Message = dict[str, Any]


def find_tab() -> Tab | None:
    """None until the browser has said which tab it is. Session state holds the token, and never the work."""
    state = st.session_state
    post = state.get("post")
    if post:
        state["token"] = post["token"]
    if "token" not in state:
        return None
    # A connection that keeps dropping must not keep saved work in memory.
    only_reconnected = post and {message["kind"] for message in post["messages"]} == {"reconnected"}
    tab = store().hear_from(state["token"]) if only_reconnected else store().use(state["token"])
    if tab is None and post:
        tab = store().create(post["token"])
        if post["had_work"]:
            tab.work.ended = "lost"
    if tab and (session := streamlit_internals.session_id()):
        tab.sessions.add(session)
    return tab


def close_tab() -> None:
    """Puts an empty workspace in the place of this tab's."""
    store().create(st.session_state["token"]).work.ended = "closed"
    st.rerun()  # this run still holds the old work


def new_messages(tab: Tab) -> Iterator[Message]:
    """Each once, in the order in which they were sent."""
    post = st.session_state.pop("post", None)
    if not post:
        return
    page_load, last_number = tab.handled
    if page_load != post["page_load"]:
        last_number = 0
    for message in post["messages"]:
        if message["number"] > last_number:
            tab.handled = post["page_load"], message["number"]
            if message["kind"] != "reconnected":
                yield message


def answer(tab: Tab | None) -> None:
    """Acknowledge the messages and hand over any files, or else ask the browser which tab it is."""
    data: dict[str, Any] = {"asking": uuid.uuid4().hex}
    if tab:
        work = tab.work
        data = {
            "handled": tab.handled,
            "encounter": work.encounter.id,
            "patientView": work.patient_view is not None,
            "hasWork": not work.is_empty or work.ended == "lost",
            "unsaved": bool(work.losses_in_tab()),
            "files": [_describe(id, delivery) for id, delivery in work.deliveries.items()],
        }
    with st.container(key="transport"):
        sent = component("transport")(
            key="transport_to_tab", data=data, on_post_change=_keep_post, on_greeting_change=_wait
        )
    if "token" not in st.session_state and (greeting := sent.get("greeting")):
        # The browser is back, and Streamlit had forgotten it. To end this run by asking would clear the page, and
        # take the pad from under the patient's pen.
        st.session_state["post"] = greeting
        st.rerun()


def _wait() -> None:
    """Streamlit passes on only those values that have a callback. A greeting is read when it is needed."""


def _describe(id: str, delivery: Delivery) -> dict[str, object]:
    file: dict[str, object] = {"id": id, "name": delivery.name, "type": delivery.media_type, "size": len(delivery.data)}
    if not delivery.may_be_large:
        return file | {"base64": base64.b64encode(delivery.data).decode()}
    return file | {"url": f"./{DELIVERY_PATH}/{id}"}  # relative, for a dashboard that is served under a path


def _keep_post() -> None:
    # On a change of page, Streamlit drops the component's state and still calls this. The tab will send it again.
    if post := st.session_state.get("transport_to_tab", {}).get("post"):
        st.session_state["post"] = post
