# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the settings that say who signs the wheelhouse's entries, and whose signatures count."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..model.settings import Settings
from .site import controller_path
from .values import SettingError, items, text

_PUBLIC_KEY = re.compile(r"((?:sk-)?(?:ssh|ecdsa)-[\w.@-]+)\s+(AAAA[A-Za-z0-9+/]+=*)(?:\s.*)?", re.ASCII)
_PRIVATE = "PRIVATE KEY"


def signing_key(value: object) -> str:
    """The file need not exist: whoever only deploys shares the inventory, and not the key."""
    if _PRIVATE in str(value):
        raise SettingError("holds a private key. Give the path of its file.")
    return controller_path(value)


def trusted_keys(value: object) -> list[str]:
    if _PRIVATE in str(value):
        raise SettingError("holds a private key. Give the public one, from the file that ends in .pub.")
    keys = []
    for item in map(text, items(value)):
        if item.startswith(("/", "~")):
            keys += _keys_in(Path(controller_path(item)))
        elif key := _public_key(item):
            keys.append(key)
        else:
            raise SettingError(
                f"holds {item[:40]!r}. Give a public key, such as ssh-ed25519 AAAA..., "
                "or the absolute path of a file of them."
            )
    return sorted(set(keys))


def _public_key(line: str) -> str | None:
    found = _PUBLIC_KEY.fullmatch(line)
    return f"{found[1]} {found[2]}" if found else None


def _keys_in(path: Path) -> list[str]:
    try:
        content = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise SettingError(f"names {path}, which cannot be read: {error.strerror}. Correct the path.") from None
    if _PRIVATE in content:
        raise SettingError(f"names {path}, which is a private key. Name the public one, {path.name}.pub.")
    keys = []
    for number, line in enumerate(map(str.strip, content.splitlines()), 1):
        if key := _public_key(line):
            keys.append(key)
        elif line and not line.startswith("#"):
            raise SettingError(f"names {path}, whose line {number} is not a public key. Write it as in a .pub file.")
    if not keys:  # or an emptied file would turn the check off
        raise SettingError(f"names {path}, which holds no key. Put a public key into it.")
    return keys


def downloads(settings: Settings) -> str:
    """Downloads are not signed, and are run or built into what is. So they leave a wheelhouse that is not trusted."""
    if not (settings["signing_key"] or settings["trusted_keys"]):
        return settings["wheelhouse"]
    return os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "torchyard")
