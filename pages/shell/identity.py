"""Who a browser is, what it has answered and which pages it has done. None is ever in a URL."""

import re
import secrets
import zlib

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lessons.kit.answers import EDITIONS, STORED_AS, Answers

IDENTITY = "splitlab-id"
PROGRESS = "splitlab-done"  # page paths joined by dots; later releases must keep reading it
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
                    f"{IDENTITY}={_new_name()}; Max-Age={YEAR_SECONDS}; "
                    "Path=/; HttpOnly; SameSite=Lax"
                )
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        is_new = scope["type"] == "http" and _is_first_page(HTTPConnection(scope))
        await self._app(scope, receive, send_with_cookie if is_new else send)


def _is_first_page(request: HTTPConnection) -> bool:
    is_page = "text/html" in request.headers.get("accept", "")
    return is_page and not _TOKEN.fullmatch(request.cookies.get(IDENTITY, ""))


def _new_name() -> str:
    return secrets.token_urlsafe(16)


def identity() -> str:
    """The same after a reload. With cookies turned off, it lasts only until then."""
    name = str(st.context.cookies.get(IDENTITY, ""))
    return name if _TOKEN.fullmatch(name) else st.session_state.setdefault("identity", _new_name())


def answers() -> Answers:
    """As they were when the page connected. A browser's tabs all begin with the same edition."""
    stored = Answers.parse(str(st.context.cookies.get(STORED_AS, "")))
    return stored or Answers(zlib.crc32(identity().encode()) % EDITIONS)


def done() -> set[str]:
    """The pages that are ticked whatever the answers: a finished audit, and earlier lessons."""
    stored = str(st.context.cookies.get(PROGRESS, "")).split(".")
    pages: set[str] = st.session_state.setdefault("done", set(stored))
    return pages
