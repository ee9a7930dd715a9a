# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the settings that name patches and wheels on the controller."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from .. import pypa
from ..model.settings import Patch, WheelFile
from .site import controller_path
from .values import SettingError, items, text

_DIFF = re.compile(rb"^(?:\+\+\+ |diff --git )", re.MULTILINE)


def patches(value: object) -> list[Patch]:
    return [_patch(path) for path in _paths(value)]


def wheels(value: object) -> list[WheelFile]:
    return [_wheel(path) for path in _paths(value)]


def _paths(value: object) -> list[Path]:
    # A path can hold spaces and commas, so only one before the next path parts them.
    paths = (path for item in items(value) for path in re.split(r"[,;\s]+(?=~?/)", text(item)))
    return [Path(controller_path(path)) for path in paths]


def _wheel(path: Path) -> WheelFile:
    if not os.path.isfile(path):
        raise SettingError(f"names {path}, which is not a file on the controller. Correct the path.")
    # A browser or wget leaves the + of a version encoded.
    name = unquote(path.name)
    with suppress(ValueError):
        # packaging takes anything for a tag, such as the " (1)" that a browser adds.
        if re.fullmatch(r"[\w.+!-]+", name, re.ASCII) and pypa.parse_wheel_filename(name):
            return {"name": name, "src": str(path), "size": path.stat().st_size}
    raise SettingError(f"names {path.name}, which is not a valid name for a wheel. Give it its original name.")


def _patch(path: Path) -> Patch:
    try:
        content = path.read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SettingError(f"names {path}, which the controller cannot read: {cause}. Correct the path.") from None
    if not _DIFF.search(content):
        raise SettingError(f"names {path}, which holds no diff. Make it with `git diff`, and save it as UTF-8.")
    return {"name": path.name, "path": str(path), "sha256": hashlib.sha256(content).hexdigest()}
