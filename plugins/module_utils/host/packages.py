# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which installed packages own some files."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Iterable

from .system import ask


def owning_packages(manager: str | None, paths: Iterable[Path]) -> list[str]:
    existing = [str(path) for path in paths if os.path.lexists(path)]
    if existing and manager == "apt":
        lines = re.findall(
            r"^(?!diversion |local diversion )(.+?): /", ask(["dpkg-query", "-S", *existing]).stdout, re.M
        )
        return [name.partition(":")[0] for line in lines for name in line.split(", ")]
    if existing and manager == "yum":
        answer = ask(["rpm", "--query", "--queryformat", r"package %{NAME}\n", "--file", *existing])
        return re.findall(r"^package (\S+)$", answer.stdout, re.MULTILINE)
    return []


def package_version(manager: str | None, name: str) -> str:
    if manager == "apt":
        return ask(["dpkg-query", "--show", "--showformat=${Version}", name]).stdout
    return ask(["rpm", "--query", "--queryformat", "%{VERSION}", name]).stdout
