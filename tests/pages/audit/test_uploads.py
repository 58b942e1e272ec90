import asyncio
import importlib

from starlette.requests import Request

from tools.audit.reading.limits import MAX_BYTES

MEGABYTE = bytes(2**20)


def test_an_upload_just_over_the_limit_never_touches_the_disk(monkeypatch):
    def refuse(**_):
        raise AssertionError("The upload was moved to a temporary file.")

    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    chunks = [head, *[MEGABYTE] * (MAX_BYTES // len(MEGABYTE) + 1), b"\r\n--edge--\r\n"]

    async def receive():
        return {"type": "http.request", "body": chunks.pop(0), "more_body": bool(chunks)}

    async def upload():
        headers = [(b"content-type", b"multipart/form-data; boundary=edge")]
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return form["file"].size

    importlib.import_module("app")  # which raises Starlette's limit
    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert asyncio.run(upload()) > MAX_BYTES
