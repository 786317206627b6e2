"""A classroom's door. Nothing passes it without the join code, and the code can be guessed only slowly."""

import secrets
import time
from collections.abc import Callable
from html import escape

from cachetools import TTLCache
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from cdt_core.ui.classroom import JOIN_KEY

WRONG_CODES_ALLOWED = 5
WAIT_S = 30
_MAX_GUESSERS = 2**16
_FORM = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Join the class</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.2rem sans-serif; margin: 2rem"><main><h1>Join the class</h1><p>{why}</p>
<form>{view}<label>Join code <input name="{key}" size="10" autocomplete="off" autofocus style="font: inherit"></label>
<button style="font: inherit">Join</button></form></main></html>"""


class JoinGate:
    """The right code is exchanged for a cookie, and leaves the address.

    The cookie is a secret of its own, too long to guess. So one from an earlier lesson counts as no wrong guess, and a
    student who has joined is never held up by a neighbour who is guessing.
    """

    def __init__(self, app: ASGIApp, code: str, port: int, now_s: Callable[[], float] = time.monotonic) -> None:
        self._app, self._code = app, code
        # A cookie belongs to a host whatever its port, and a computer may serve two classes.
        self._cookie, self._ticket = f"cdt-class-{port}", secrets.token_hex(16)
        self._wrong_codes: TTLCache[str, int] = TTLCache(_MAX_GUESSERS, WAIT_S, now_s)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app if scope["type"] == "lifespan" else self._answer_to(HTTPConnection(scope))
        await answer(scope, receive, send)

    def _answer_to(self, request: HTTPConnection) -> ASGIApp:
        has_joined = _is_same(request.cookies.get(self._cookie, ""), self._ticket)
        if request.scope["type"] == "websocket":
            return self._app if has_joined else WebSocketClose()
        if JOIN_KEY not in request.query_params:
            return (
                self._app if has_joined else _ask_for_the_code(request, "Type the code that your teacher is showing.")
            )
        return self._let_in(request) if has_joined else self._try_the_code(request)

    def _try_the_code(self, request: HTTPConnection) -> Response:
        guesser = request.client.host if request.client else ""
        wrong_so_far = self._wrong_codes.get(guesser, 0)
        if wrong_so_far >= WRONG_CODES_ALLOWED:
            # The right code must wait too, or the answer would tell a guesser all the same.
            return _ask_for_the_code(
                request, f"There have been too many wrong codes. Try again in {WAIT_S} seconds.", 429
            )
        typed = "".join(request.query_params[JOIN_KEY].split()).upper()
        if _is_same(typed, self._code):
            return self._let_in(request)
        self._wrong_codes[guesser] = wrong_so_far + 1
        return _ask_for_the_code(request, "That is not this lesson's code. Each lesson has a new one.")

    def _let_in(self, request: HTTPConnection) -> Response:
        answer = RedirectResponse(request.url.remove_query_params(JOIN_KEY), 303)
        answer.set_cookie(self._cookie, self._ticket, httponly=True, samesite="lax")
        return answer


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _ask_for_the_code(request: HTTPConnection, why: str, status: int = 403) -> Response:
    """The form carries the address's other keys, so that a typed code too leads to the view that was linked."""
    view = "".join(
        f'<input type="hidden" name="{escape(key)}" value="{escape(value)}">'
        for key, value in request.query_params.items()
        if key != JOIN_KEY
    )
    return HTMLResponse(_FORM.format(why=why, key=JOIN_KEY, view=view), status)
