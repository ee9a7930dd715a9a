# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the settings that say how a release is checked and spread."""

from __future__ import annotations

import os
import re

from ...module_utils.release.prefix import NAME, RESERVED
from ..model.settings import Settings
from .site import controller_path
from .values import SettingError, items, switch, text, words


def share(value: object, least: int = 0) -> str:
    typed = text(value).lower()
    found = re.fullmatch(r"([0-9]{1,6}) ?(%?)", "100%" if typed == "all" else typed)
    if not found or int(found[1]) < least or (found[2] and int(found[1]) > 100):
        raise SettingError(f"is {typed!r}. Give a number of hosts from {least} up, or a percentage such as 25%.")
    return f"{int(found[1])}{found[2]}"


def hook(value: object) -> str:
    path = controller_path(value)
    if not os.path.isfile(path):
        raise SettingError(f"is {path}, which is not a file on the controller. Name a file of Ansible tasks.")
    return path


def release_name(value: object) -> str:
    name = text(value)
    if not NAME.fullmatch(name):
        raise SettingError(
            f"is {name!r}. Use up to 64 letters, digits, '.', '-' and '_', and start with a letter or a digit."
        )
    if RESERVED.fullmatch(name):
        raise SettingError(
            f"is {name!r}, which is reserved for versions, ids or the module command. Choose a name such as 2.8-stable."
        )
    return name


def switch_or_auto(value: object) -> bool | None:
    return None if str(value).strip().lower() == "auto" else switch(value)


def all_checks(settings: Settings) -> list[str]:
    implied = {"compile": settings["compile"], "mnist": settings["mnist"], "tests": settings["test_files"]}
    return sorted([*settings["checks"], *(name for name, wanted in implied.items() if wanted)])


def test_files(value: object) -> list[str]:
    """Take `test_nn`, `test/test_nn.py` and `nn/test_pooling.py::TestPoolingNN`."""
    names = []
    for word in (word for item in items(value) for word in words(item)):
        found = re.fullmatch(r"(?:test/)?(\w[\w-]*(?:/\w[\w-]*)*)(?:\.py)?((?:::\w+)*)", word, re.ASCII)
        if not found:
            raise SettingError(f"holds {word!r}. Name files of PyTorch's test directory, such as test_type_info.py.")
        names.append(f"{found[1]}.py{found[2]}")
    return names
