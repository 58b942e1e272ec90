"""Who a browser is: a random name, which ties it to its room and its vote. It is never in a URL.

The name is in a cookie, so that it is there for the first click after a lost connection. Some
proxies drop our cookies, as a frame on another site does. The browser then gives a name of its own.
"""

import re
import secrets

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "splitlab-id"
YEAR_SECONDS = 365 * 24 * 3600
_TOKEN = re.compile(r"[\w-]{22}", re.ASCII)


class IdentityMiddleware:
    """Gives a browser a random name with its first page. Scripts cannot read it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = (
                    f"{COOKIE}={_new_name()}; Max-Age={YEAR_SECONDS}; "
                    "Path=/; HttpOnly; SameSite=Lax"
                )
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        is_new = scope["type"] == "http" and _is_first_page(HTTPConnection(scope))
        await self._app(scope, receive, send_with_cookie if is_new else send)


def _is_first_page(request: HTTPConnection) -> bool:
    is_page = "text/html" in request.headers.get("accept", "")
    return is_page and not _TOKEN.fullmatch(request.cookies.get(COOKIE, ""))


def _new_name() -> str:
    return secrets.token_urlsafe(16)


def hear(name: str) -> None:
    """Take the name that the browser has stored."""
    st.session_state["stored-name"] = name


def lasting() -> str | None:
    """A name that is the same after a reload, if there is one."""
    names = str(st.context.cookies.get(COOKIE, "")), st.session_state.get("stored-name", "")
    return next((name for name in names if _TOKEN.fullmatch(name)), None)


def current() -> str:
    return lasting() or str(st.session_state.setdefault("passing-name", _new_name()))
