"""Every use of what Streamlit does not promise to keep. ruff bans those imports anywhere else.

Two promises of privacy rest on this module: nothing is sent to the outside, and an upload is
neither written to disk nor kept after its visitor. tests/pages/test_streamlit_internals.py says
what a new release of Streamlit has broken.
"""

from collections.abc import Callable
from functools import partial

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.delta_generator import DeltaGenerator as DeltaGenerator
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile as UploadedFile


def run_command(arguments: list[str]) -> None:
    """The `streamlit` command, in this process."""
    from streamlit.web.cli import main

    main(arguments, prog_name="streamlit", standalone_mode=False)


def forbid_look_ups() -> None:
    """Streamlit would ask a web service for this computer's outside address, and so send something.

    It does that for a websocket whose Origin differs from its Host. For the inside address it aims
    a socket at a public server.
    """
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def keep_uploads_off_the_disk() -> None:
    """Starlette would move any upload over 1 MB to a temporary file.

    The margin is for one that is just over the limit, and is about to be refused.
    """
    MultiPartParser.spool_max_size = 2 * st.get_option("server.maxUploadSize") * 2**20


def take_bytes(file: UploadedFile) -> bytes:
    """Leaves Streamlit no copy, which it would keep long after the visitor has gone."""
    data, run = file.getvalue(), _this_run()
    file.truncate(0)
    assert isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager)
    run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)
    return data


def upload_dropper() -> Callable[[], None]:
    """A function that removes this session's files from Streamlit. Any thread may call it."""
    run = _this_run()
    return partial(run.uploaded_file_mgr.remove_session_files, run.session_id)


def session_id() -> str:
    return _this_run().session_id


def is_connected(session: str) -> bool:
    """Whether the tab that has this session is still open."""
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def came_by_history() -> bool:
    """Whether Back or Forward caused this run. On others, the address may lag behind us."""
    return _this_run().is_history_navigation


def seconds_a_session_waits() -> float:
    """How long Streamlit keeps the session of a tab that has lost its connection."""
    return float(st.get_option("server.disconnectedSessionTTL"))


def _this_run() -> ScriptRunContext:
    run = get_script_run_ctx()
    assert run, "Only a page that is being drawn has a session."
    return run
