"""A visitor without a browser: it speaks Streamlit's protocol over a real websocket."""

import asyncio
import random
import secrets
import time
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from pages.shell.identity import COOKIE
from pages.shell.tab import POLL_SECONDS

ANSWER_SECONDS = 120

# A link to each lesson, and the control to change. The warm-up covers all its values.
CACHED_CONTROLS = {
    "seed-lottery?reveal=1": "draws",
    "one-sample?reveal=1": "size",
    "test-size?reveal=1": "size",
    "folds?reveal=1": "stratified",
    "compare-models?reveal=1&b=svm": "b",  # naming it opens its fold
    "error-bars?reveal=1": "rule",
    "leakage?reveal=1&visits=1": "select",
    "leak-catalogue?leak=groups&reveal=1": "leaky",
    "nested-cv?reveal=1": "candidates",
    "winners-curse?reveal=1": "tries",
    "metrics?reveal=1": "tune",
}


class Client:
    def __init__(self, url: str, socket: ClientConnection, seed: int) -> None:
        self.errors = 0
        self.is_waiting = False  # for results that are not computed yet
        self.random = random.Random(seed)
        self._url, self._socket = url, socket
        self._path = self._query = self._session = self._page = self._timer = self._menu = ""
        self._menu_label = ""
        self._widgets: list[tuple[str, Any]] = []

    async def open(self, link: str) -> float:
        self._path, _, self._query = link.partition("?")
        return await self.rerun(follows_link=True)

    async def open_and_wait(self, link: str, seconds: float) -> None:
        """Let the page's timer tick, as a browser does, until it has all its results."""
        end = time.monotonic() + seconds
        await self.open(link)
        while self.is_waiting and time.monotonic() < end:
            await asyncio.sleep(POLL_SECONDS)
            await self.rerun(is_tick=True)

    async def open_room(self) -> str:
        """Returns the room's code."""
        menu = WidgetState(id=self._menu, bool_value=True)
        await self.rerun(menu)
        await self.rerun(menu, WidgetState(id=self._widget("room-open")[1].id, trigger_value=True))
        return self._menu_label.split()[-1]

    async def change(self, control: str) -> float:
        """Move a control to another value. Returns the seconds until the page is complete."""
        kind, widget = self._widget(f"-{control}-", but="button")
        state = WidgetState(id=widget.id)
        if kind == "checkbox":
            state.bool_value = not widget.default
        elif kind == "selectbox":
            state.string_value = self._other(list(widget.options), widget.default)
        else:
            labels = [getattr(option, "content", option) for option in widget.options]
            state.string_array_value.data.append(self._other(labels, int(widget.default[0])))
        return await self.rerun(state)

    async def click(self, key: str) -> float:
        return await self.rerun(WidgetState(id=self._widget(key)[1].id, trigger_value=True))

    async def upload(self, name: str, data: bytes) -> float:
        await asyncio.to_thread(self._send_file, name, data)
        state = WidgetState(id=self._widget("-upload-")[1].id)
        state.file_uploader_state_value.uploaded_file_info.add(name=name, file_id=name)
        return await self.rerun(state)

    async def rerun(
        self, *states: WidgetState, follows_link: bool = False, is_tick: bool = False
    ) -> float:
        message = BackMsg()
        if is_tick:
            message.rerun_script.fragment_id = self._timer
            message.rerun_script.page_script_hash = self._page
        message.rerun_script.context_info.url = f"{self._url}/{self._path}"
        message.rerun_script.page_name = self._path
        message.rerun_script.is_history_navigation = follows_link
        message.rerun_script.query_string = self._query
        message.rerun_script.widget_states.widgets.extend(states)
        start = time.perf_counter()
        await self._socket.send(message.SerializeToString())
        async with asyncio.timeout(ANSWER_SECONDS):
            while not self._read(await self._socket.recv(decode=False)):
                pass
        return time.perf_counter() - start

    def _widget(self, key: str, but: str = "") -> tuple[str, Any]:
        return next(each for each in self._widgets if key in each[1].id and each[0] != but)

    def _send_file(self, name: str, data: bytes) -> None:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        head = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        request = urllib.request.Request(
            f"{self._url}/_stcore/upload_file/{self._session}/{name}",
            head.encode() + data + b"\r\n--edge--\r\n",
            {"Content-Type": "multipart/form-data; boundary=edge"},
            method="PUT",
        )
        direct.open(request, timeout=ANSWER_SECONDS).close()

    def _other(self, labels: list[str], present: int) -> str:
        return self.random.choice(labels[:present] + labels[present + 1 :])

    def _read(self, data: bytes) -> bool:
        """Whether this message ends the run."""
        message = ForwardMsg.FromString(data)
        if message.HasField("navigation"):  # the whole page is drawn again, unlike in a tick
            self._widgets, self.is_waiting = [], False
            self._page = message.navigation.page_script_hash
        self._timer = message.auto_rerun.fragment_id or self._timer
        if "header-menu" in message.delta.add_block.popover.id:
            menu = message.delta.add_block.popover
            self._menu, self._menu_label = menu.id, menu.label
        if message.HasField("page_info_changed"):
            self._query = message.page_info_changed.query_string
        self._session = message.new_session.initialize.session_id or self._session
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind in ("button", "button_group", "checkbox", "file_uploader", "selectbox", "slider"):
            self._widgets.append((kind, getattr(element, kind)))
        self.errors += kind in ("alert", "exception") or message.HasField("page_not_found")
        self.is_waiting |= kind == "progress"
        is_cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return message.HasField("script_finished") and not is_cut_short


@asynccontextmanager
async def visiting(url: str, seed: int = 0) -> AsyncIterator[Client]:
    stream = url.replace("http", "ws", 1) + "/_stcore/stream"
    identity = {"Cookie": f"{COOKIE}={secrets.token_urlsafe(16)}"}
    async with connect(
        stream, additional_headers=identity, max_size=None, proxy=None, open_timeout=ANSWER_SECONDS
    ) as socket:
        yield Client(url, socket, seed)
