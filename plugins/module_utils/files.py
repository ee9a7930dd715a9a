# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Checksums, digests, deletion, and JSON files that are never seen half written."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

FORMAT = 1
_ABANDONED_SECONDS = 6 * 3600


def sha256_of(path: Path) -> str:
    checksum = hashlib.sha256()
    with path.open("rb") as stream:
        for block in iter(lambda: stream.read(1 << 20), b""):
            checksum.update(block)
    return checksum.hexdigest()


def digest(value: object) -> str:
    """Return a short, stable name for anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def json_text(value: object) -> str:
    return json.dumps(value, indent=2, sort_keys=True) + "\n"


def write_json(path: Path, value: object) -> None:
    write_bytes(path, json_text(value).encode())


def write_bytes(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}")  # other hosts may write here too
    with partial.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(path)


def delete_tree(directory: str | Path) -> None:
    """Delete a directory if it is there. Any other failure is raised, or stale files would pass for new ones."""
    if os.path.lexists(directory):
        shutil.rmtree(directory)


def delete_abandoned(directory: Path, pattern: str = "*") -> None:
    """Delete the folders in a directory of transfers that nothing has written to for hours, as after a kill."""
    for folder in directory.glob(pattern):
        with suppress(OSError):  # another run has just finished with it
            if time.time() - max(path.lstat().st_mtime for path in (folder, *folder.iterdir())) > _ABANDONED_SECONDS:
                shutil.rmtree(folder)
