"""What pages/streamlit_internals.py takes for granted. Run this first when Streamlit changes."""

import asyncio
import dataclasses
import inspect
import runpy
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from streamlit import net_util
from streamlit.proto.Common_pb2 import FileURLs
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from pages import streamlit_internals as internals
from tools.audit.reading.limits import MAX_BYTES

MEGABYTE = bytes(2**20)


def test_a_websocket_from_another_origin_is_refused_without_any_look_up(monkeypatch):
    look_up = Mock(return_value=None)
    for name in "get_external_ip", "get_internal_ip":
        monkeypatch.setattr(net_util, name, look_up)
    assert not _is_origin_allowed("http://other.example", "127.0.0.1:8501")
    assert look_up.called, "Streamlit finds its address another way now. See that it sends nothing."
    look_up.reset_mock()
    internals.forbid_look_ups()
    assert not _is_origin_allowed("http://other.example", "127.0.0.1:8501")
    assert not look_up.called, "Streamlit would ask a web service for this computer's address."


def test_an_upload_just_over_the_limit_never_touches_the_disk(monkeypatch):
    def refuse(**_):
        raise AssertionError("Starlette would move an upload to a temporary file.")

    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    chunks = [head, *[MEGABYTE] * (MAX_BYTES // len(MEGABYTE) + 1), b"\r\n--edge--\r\n"]

    async def receive():
        return {"type": "http.request", "body": chunks.pop(0), "more_body": bool(chunks)}

    async def upload():
        headers = [(b"content-type", b"multipart/form-data; boundary=edge")]
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return form["file"].size

    monkeypatch.setattr(MultiPartParser, "spool_max_size", len(MEGABYTE))
    internals.keep_uploads_off_the_disk()
    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert asyncio.run(upload()) > MAX_BYTES


def test_the_app_keeps_both_promises_from_its_start(monkeypatch):
    for name in "forbid_look_ups", "keep_uploads_off_the_disk":
        monkeypatch.setattr(internals, name, Mock())
    runpy.run_module("app")
    assert internals.forbid_look_ups.called
    assert internals.keep_uploads_off_the_disk.called


@pytest.mark.parametrize("how", ["taken", "dropped"])
def test_streamlit_keeps_no_copy_of_an_upload(monkeypatch, how):
    store, record = MemoryUploadedFileManager("/"), UploadedFileRec("id", "a.csv", "", b"x,y")
    store.add_file("session", record)
    run = SimpleNamespace(session_id="session", uploaded_file_mgr=store)
    monkeypatch.setattr(internals, "get_script_run_ctx", lambda: run)
    if how == "taken":
        file = UploadedFile(record, FileURLs())
        assert (internals.take_bytes(file), file.getvalue()) == (b"x,y", b"")
    else:
        internals.upload_dropper()()
    assert not store.get_files("session", ["id"]), "An upload would outlive its visitor."


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("session_id", "A room could not tell its presenter's tabs apart."),
        ("uploaded_file_mgr", "An upload would outlive its visitor."),
        ("is_history_navigation", "Back and Forward would not change the settings."),
    ],
)
def test_a_run_still_tells(name, use):
    assert name in [each.name for each in dataclasses.fields(ScriptRunContext)], use


def test_streamlit_still_says_who_is_connected_and_how_long_it_waits():
    use = "Uploads would not be freed, and a room could not pass to another tab."
    assert "session_id" in inspect.signature(Runtime.is_active_session).parameters, use
    assert internals.seconds_a_session_waits() == 120, "docs/audit.md promises two minutes."
