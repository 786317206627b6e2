"""A stand-in for a browser tab, which speaks Streamlit's WebSocket protocol and draws nothing.

Twenty Chromium tabs would take more of the cores than the server that is being measured.
"""

import json
import time
import uuid
from contextlib import ExitStack

import requests
from streamlit.components.v2.bidi_component.constants import EVENT_DELIM
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from streamlit.runtime.state.session_state import STREAMLIT_INTERNAL_KEY_PREFIX
from websockets.sync.client import connect

_PATIENCE_S = 300


class LightClient:
    """It opens a page, with a link's query keys and a classroom's join code if there are any.

    `elements` are those of the last run, each with the time at which it came.
    """

    def __init__(self, url, page="score", code=None, **query):
        self._url, self._http = url, requests.Session()
        self._http.trust_env = False
        self._http.get(f"{url}/_stcore/health", params={"join": code})
        self._xsrf = self._http.cookies["_streamlit_xsrf"]
        connecting = connect(
            f"{url.replace('http', 'ws', 1)}/_stcore/stream",
            subprotocols=["streamlit", self._xsrf],
            additional_headers={"Cookie": "; ".join(map("=".join, self._http.cookies.items()))},
            compression=None,
            max_size=None,
            ping_interval=None,
            proxy=None,
        )
        self._held = ExitStack()
        self._socket = self._held.enter_context(connecting)
        self._token = uuid.uuid4().hex
        self.go_to(page)
        link = [{"kind": "link", "number": 1, "page": page, "query": query}] if query else []
        self.run(self.post(*link))

    def close(self):
        self._held.close()

    def go_to(self, page, *widgets):
        self._page, self._page_hash = page, ""
        self.run(*widgets)

    def press(self, label):
        button = next(one for one in self.all_of("button") if one.label == label)
        self.run(WidgetState(id=button.id, trigger_value=True))

    def upload(self, name, data):
        """To the last uploader, since the sidebar has one before the page's."""
        request = BackMsg()
        request.file_urls_request.session_id = self._session_id
        request.file_urls_request.file_names.append(name)
        self._socket.send(request.SerializeToString())
        [urls] = next(self._messages_of("file_urls_response")).file_urls_response.file_urls
        sent = self._http.put(
            self._url + urls.upload_url, files={"file": (name, data)}, headers={"X-Xsrftoken": self._xsrf}
        )
        sent.raise_for_status()
        state = WidgetState(id=self.all_of("file_uploader")[-1].id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(data), file_id=urls.file_id, file_urls=urls
        )
        self.run(state)

    def all_of(self, kind):
        return [getattr(element, kind) for element, _ in self.elements if element.WhichOneof("type") == kind]

    def time_of(self, words):
        """By `time.perf_counter`, when the first element that holds these words came."""
        return next(came for element, came in self.elements if words.encode() in element.SerializeToString())

    def post(self, *messages):
        """The widget state in which web/transport.js names its tab and sends its messages."""
        transport = self.all_of("bidi_component")[0]
        post = {"token": self._token, "page_load": "1", "had_work": False, "messages": messages}
        events = f"{STREAMLIT_INTERNAL_KEY_PREFIX}_{transport.id}{EVENT_DELIM}events"
        return WidgetState(id=events, json_trigger_value=json.dumps([{"event": "post", "value": post}]))

    def run(self, *widgets):
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.page_script_hash = self._page, self._page_hash
        request.rerun_script.widget_states.widgets.extend(widgets)
        self._socket.send(request.SerializeToString())
        for message in self._messages_of("new_session", "navigation", "delta", "script_finished"):
            if message.HasField("new_session"):
                self._session_id, self.elements = message.new_session.initialize.session_id, []
            elif message.HasField("navigation"):
                self._page_hash = message.navigation.page_script_hash
            elif message.HasField("delta"):
                self.elements.append((message.delta.new_element, time.perf_counter()))
            elif message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    def _messages_of(self, *kinds):
        while True:
            message = ForwardMsg.FromString(self._socket.recv(_PATIENCE_S))
            if message.WhichOneof("type") in kinds:
                yield message
