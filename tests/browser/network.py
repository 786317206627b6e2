"""A connection that a test can cut."""

import re


class Network:
    """Stands between a page and the dashboard."""

    def __init__(self, page):
        self._page, self._up, self._sockets = page, True, []
        page.route_web_socket(re.compile("_stcore/stream"), self._connect)
        page.route(re.compile("_stcore/health"), lambda route: route.continue_() if self._up else route.abort())

    def _connect(self, socket):
        if self._up:
            self._sockets += [socket, socket.connect_to_server()]
        else:
            socket.close()

    def cut(self):
        """The WebSocket closes, and Streamlit's tries to reach the server fail."""
        self._up = False
        while self._sockets:
            self._sockets.pop().close()

    def go_offline(self):
        """As `cut`, and the browser knows it, and can fetch nothing."""
        self._page.context.set_offline(True)
        self.cut()

    def wait_for_tries(self, count):
        for _ in range(count):
            self._page.wait_for_event("requestfailed", lambda request: "_stcore/health" in request.url)

    def restore(self):
        self._page.context.set_offline(False)
        self._up = True
