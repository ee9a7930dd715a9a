# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Give back the disk that old builds hold. The caller has the builder's lock, so none of it is in use."""

from __future__ import annotations

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Iterable

_DISPOSABLE = ("trees/*/*", "envs/*", "wheels/*", "supplies/*")
_SECONDS_PER_DAY = 86400


def prune(work_dir: Path, wanted: Iterable[Path], keep_days: float) -> list[Path]:
    """Mark `wanted` as used now, and delete what no job has wanted for `keep_days`."""
    kept = {path for path in wanted if path.exists()}
    for path in kept:
        os.utime(path)
    oldest = time.time() - keep_days * _SECONDS_PER_DAY
    found = (path for pattern in _DISPOSABLE for path in work_dir.glob(pattern) if path not in kept)
    stale = [path for path in found if path.is_dir() and not path.is_symlink() and path.stat().st_mtime < oldest]
    for path in stale:
        # First, so that a tree which is half deleted never passes for whole.
        for stamp in (path.with_name(f"{path.name}.json"), path / "complete.json"):
            stamp.unlink(missing_ok=True)
        with suppress(OSError):  # an old tree that cannot go is no reason to refuse a new build
            shutil.rmtree(path)
    return stale
