"""The web server around the pages: whom it answers, its headers and routes, and its start-up and shut-down.

app.py makes an `st.App` of these, so `cdt app` and `streamlit run app.py` are one and the same server.
"""

import ipaddress
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import segno
import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cdt_core.ui import classroom, menu, retention, streamlit_internals
from cdt_core.ui.join_gate import JoinGate

# Where a tab fetches a large file, and the header in which web/transport.js sends its token.
DELIVERY_PATH = "tab/media"
TOKEN_HEADER = "X-Cdt-Token"
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
# Streamlit's and the canvas's own scripts, styles and fonts, which are the same for everyone.
_PROGRAM_FOLDERS = ("static/", "_stcore/bidi-components/")


@asynccontextmanager
async def lifespan(_: st.App, get_ready: Callable[[], None]) -> AsyncIterator[None]:
    """All before the `yield` is done before the first request is answered."""
    streamlit_internals.never_look_up_addresses()
    streamlit_internals.send_media_inline()
    # Starlette would spool an upload over 1 MB to a temporary file. At 0 it never does.
    MultiPartParser.spool_max_size = 0
    retention.share_scratch_space()
    get_ready()
    retention.exempt_the_program_from_collection()
    with retention.timer():
        if classroom.is_on():
            _print_the_invitation()
        if not st.get_option("server.headless"):
            streamlit_internals.open_browser(classroom.invitation(classroom.hosts()[0]) if classroom.is_on() else None)
        yield


def _print_the_invitation() -> None:
    likeliest, *others = map(classroom.invitation, classroom.hosts())
    print(f"The class joins with the code {classroom.join_code()}, at {likeliest}")
    for link in others:
        print(f"On another of this computer's networks: {link}")
    # Its usual form needs no letters beyond ASCII, which a Windows console or a log may lack.
    segno.make_qr(likeliest).terminal(border=2)
    print("It is for teaching: bring no patient's clock. Ctrl+C ends the lesson.", flush=True)


def routes() -> list[Route]:
    """Those that are added to Streamlit's own, and come before them."""
    if classroom.is_on():
        absent = PlainTextResponse("A classroom has no such page.", 404)
        return [Route(_from_the_root(name), absent) for name in menu.PAGES if name not in menu.pages()]
    return [Route(_from_the_root(f"{DELIVERY_PATH}/{{id}}"), _send_delivery)]


def middleware() -> list[Middleware]:
    """What every request passes through, outermost first."""
    hosts = allowed_hosts(st.get_option("server.address"), st.get_option("server.allowedHosts"))
    layers = [Middleware(_NoStore), Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)]
    if classroom.is_on():
        layers.append(Middleware(JoinGate, classroom.join_code(), st.get_option("server.port")))
    return layers


def allowed_hosts(address: str | None, configured: list[str]) -> list[str]:
    """The Host names that a server on this address answers to.

    Another site can point its own name at 127.0.0.1, and its pages could then use a server on localhost as their own.
    A server that was opened to the network has names that we cannot know, unless they are configured.

    >>> allowed_hosts("localhost", [])
    ['localhost', '127.0.0.1', '[::1]']
    """
    if configured:
        return list(configured)
    if address == "localhost":
        return list(_LOOPBACK_NAMES)
    if address and _is_loopback(address):
        return [*_LOOPBACK_NAMES, address]
    return ["*"]


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def _from_the_root(path: str) -> str:
    """With the path under which the dashboard is served, if there is one."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{path}" if base else f"/{path}"


def _send_delivery(request: Request) -> Response:
    """The address alone gets nothing: the file is looked for only in the tab whose token came with it."""
    tab = retention.store().get(request.headers.get(TOKEN_HEADER, ""))
    delivery = tab.work.deliveries.get(request.path_params["id"]) if tab else None
    if delivery is None:
        return Response(status_code=404)
    # A large file is a zip, and compressing it again would hold up every other user.
    return Response(delivery.data, media_type=delivery.media_type, headers={"Content-Encoding": "identity"})


class _NoStore:
    """Tells browsers and proxies to keep no copy of any answer, except the program's own files."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._may_be_kept = tuple(map(_from_the_root, _PROGRAM_FOLDERS))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_header(message: Message) -> None:
            if message["type"] == "http.response.start" and not scope["path"].startswith(self._may_be_kept):
                MutableHeaders(scope=message)["Cache-Control"] = "no-store"
            await send(message)

        await self._app(scope, receive, send_with_header)
