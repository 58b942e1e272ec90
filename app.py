"""Start-up and navigation. Run it with `splitlab`, or `streamlit run app.py`."""

import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from types import ModuleType

import streamlit as st
from cachetools import cached
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pages import first_look, streamlit_internals
from pages.shell import course, network
from pages.shell.identity import IdentityMiddleware

WARM_UP_AFTER_SECONDS = 6  # the first page goes first

_pages_are_loaded = threading.Event()

streamlit_internals.forbid_look_ups()
streamlit_internals.keep_uploads_off_the_disk()


@cached({}, condition=threading.Condition())
def navigation() -> ModuleType:
    """The pages take seconds to import, so that happens while the browser loads its own share."""
    import_module("pages.shell.workers").shared_scheduler().start_a_worker()
    module = import_module("pages.shell.navigation")
    module.prepare()
    gc.freeze()  # what was imported lives for ever, so no collection need walk it again
    _pages_are_loaded.set()
    return module


def main() -> None:
    st.set_page_config(page_icon="🎲", layout="wide")  # a Material icon would come from the web
    # A course has its own title, and reading its file has done the slow imports.
    if not _pages_are_loaded.is_set() and not course.is_named():
        first_look.show_until(navigation)
    navigation().run()


async def room_news(request: Request) -> Response:
    answer: Response = await (await run_in_threadpool(navigation)).await_news(request)
    return answer


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    print(network.greeting(), flush=True)
    threading.Thread(target=navigation, daemon=True).start()
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(network.own_url(),), daemon=True).start()
    warm_up = threading.Timer(WARM_UP_AFTER_SECONDS, lambda: navigation().start_work())
    warm_up.daemon = True
    warm_up.start()
    try:
        yield
    finally:
        warm_up.cancel()
        navigation().stop_work()


# A callable, not a script: otherwise Streamlit would treat pages/ as its legacy page folder.
app = st.App(
    main,
    lifespan=lifespan,
    routes=[Route(network.own_path(network.ROOM_NEWS), room_news)],
    middleware=[Middleware(GZipMiddleware, compresslevel=1), Middleware(IdentityMiddleware)],
    on_script_error=lambda error: navigation().apologise(error),
)
