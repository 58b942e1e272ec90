"""Writes into a folder without ever replacing someone's work.

A record in the folder has the checksum of each file that was written. A file may be replaced or
removed only while it still matches.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from core.runtime.files import probe, write_whole
from lessons.kit.text import Words

RECORD = ".splitlab-export.json"
_KEY = "written by splitlab export"


def prepare(folder: Path, names: Iterable[str], t: Words) -> None:
    """Raise OSError if these files cannot be written safely. Nothing is made yet."""
    record = _read_record(folder, t)
    paths = {name: folder / name for name in names}
    if taken := [name for name, path in paths.items() if not _is_free(path, record.get(name, []))]:
        raise OSError(t("refusal.taken", folder=folder, names=t.listing(taken)))
    for parent in sorted({path.parent for path in paths.values()}):
        try:
            probe(next(each for each in (parent, *parent.parents) if os.path.lexists(each)))
        except OSError as error:
            raise OSError(t("refusal.unwritable", folder=parent, reason=error.strerror)) from error


def write(folder: Path, files: Mapping[str, str | bytes], t: Words) -> list[str]:
    """Write these files, and remove the others that an earlier export wrote.

    Returns the names of those others that were edited. They stay, and count as the teacher's own.
    """
    prepare(folder, files, t)  # again: minutes may have passed
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    contents = {name: f.encode() if isinstance(f, str) else f for name, f in files.items()}
    old, new = _read_record(folder, t), {name: [_sum(each)] for name, each in contents.items()}
    # Both versions count as ours meanwhile, so that an interrupted export can be run again.
    _write_record(folder, old | {name: old.get(name, []) + new[name] for name in new})
    stale = [name for name in old if name not in new and _lies_in(folder, name)]
    edited = [name for name in stale if not _is_free(folder / name, old[name])]
    for name in stale:
        if name not in edited:
            (folder / name).unlink(missing_ok=True)
    for name, content in contents.items():
        write_whole(folder / name, content)
    _write_record(folder, new)
    return edited


def _lies_in(folder: Path, name: str) -> bool:
    """Whatever the record says, nothing is removed from another folder."""
    return (folder / name).parent.resolve().is_relative_to(folder.resolve())


def _is_free(path: Path, sums: list[str]) -> bool:
    if path.is_symlink():
        return False
    return not path.exists() or (path.is_file() and _sum(path.read_bytes()) in sums)


def _sum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(folder: Path, t: Words) -> dict[str, list[str]]:
    path = folder / RECORD
    if _is_free(path, []):
        return {}
    try:
        return {name: list(sums) for name, sums in json.loads(path.read_bytes())[_KEY].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise OSError(t("refusal.taken", folder=folder, names=RECORD)) from error


def _write_record(folder: Path, record: dict[str, list[str]]) -> None:
    write_whole(folder / RECORD, json.dumps({_KEY: record}, indent=1).encode())
