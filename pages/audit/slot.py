"""The place in a visitor's session that holds their upload."""

import secrets
from collections.abc import Callable
from typing import Literal

from .upload import Upload

Loss = Literal["upload_lost", "server_full"]


class Slot:
    """Outlives the uploader, which Streamlit empties when the visitor leaves the page."""

    def __init__(self, is_present: Callable[[], bool], drop_files: Callable[[], None]) -> None:
        self.is_present = is_present
        self.drop_files = drop_files  # any that reached Streamlit just as the visitor left
        self.upload: Upload | None = None
        self.loss: Loss | None = None  # why the upload has gone, to tell the visitor
        self.uploader = "upload-0"  # the widget's key
        self.test_uploader = _new_key()

    @property
    def size(self) -> int:
        upload = self.upload
        return upload.size if upload else 0

    def put(self, name: str, data: bytes, *, is_sample: bool = False) -> None:
        """With no name, the file is removed, and its answers and test file wait for the next."""
        self.loss = None
        if not self.upload:
            self.upload = Upload(name, data, self.is_present, is_sample=is_sample)
        elif (self.upload.file.name, self.upload.data) != (name, data):
            self.upload.put(name, data, is_sample=is_sample)

    def put_test(self, name: str, data: bytes) -> None:
        self.test_uploader = _new_key()  # so that a refused file does not stay on show
        if self.upload:
            self.upload.put_test(name, data)
            self.loss = None

    def clear(self) -> None:
        upload, self.upload, self.loss = self.upload, None, None
        if upload:
            upload.close()

    def refuse_newest(self) -> None:
        """A test file that has no room does not take the table with it."""
        if self.upload and self.upload.test:
            self.upload.remove_test()
            self.loss = "server_full"
        else:
            self.lose("server_full")

    def lose(self, loss: Loss) -> None:
        self.clear()
        self.loss = loss
        self.empty_uploader()

    def empty_uploader(self) -> None:
        self.uploader = _new_key()


def _new_key() -> str:
    """Not a counter: after a reconnect, the browser may show any key of the session before."""
    return f"upload-{secrets.token_hex(4)}"
