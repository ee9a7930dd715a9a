# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the settings that name patch files on the controller."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

from .model import Patch, SettingError
from .site import controller_path
from .values import items, text

_DIFF = re.compile(rb"^(?:\+\+\+ |diff --git )", re.MULTILINE)


def patches(value: object) -> list[Patch]:
    # A path can hold spaces and commas, so only one before the next path parts them.
    paths = [path for item in items(value) for path in re.split(r"[,;\s]+(?=~?/)", text(item))]
    return [_patch(Path(controller_path(path))) for path in paths]


def _patch(path: Path) -> Patch:
    try:
        content = path.read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SettingError(f"names {path}, which the controller cannot read: {cause}. Correct the path.") from None
    if not _DIFF.search(content):
        raise SettingError(f"names {path}, which holds no diff. Make it with `git diff`, and save it as UTF-8.")
    return {"name": path.name, "path": str(path), "sha256": hashlib.sha256(content).hexdigest()}
