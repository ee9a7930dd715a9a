# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Collect the wheels that torch and torchvision need at run time, so that every host gets the same ones."""

from __future__ import annotations

import re
from pathlib import Path

from .console import Console
from .python_env import BuildEnvironment
from .wheel_check import metadata


def collect(wheels: list[Path], console: Console, environment: BuildEnvironment, output: Path) -> None:
    console.phase("collecting run-time packages")
    lent = _packages_of(environment.spec["interpreter"], console) if environment.spec["inherit"] else []
    provided = {"torch", "torchvision", *lent}
    requirements = [
        requirement
        for wheel in wheels
        for requirement in metadata(wheel).get_all("Requires-Dist", [])
        if not re.search(r";.*\bextra\b", requirement) and _name(requirement) not in provided
    ]
    if requirements:
        environment.pip("wheel", "--wheel-dir", str(output), *requirements)


def _packages_of(interpreter: str, console: Console) -> list[str]:
    listing = "import importlib.metadata as m; print(*(d.metadata['Name'] for d in m.distributions()))"
    old_listing = "import pkg_resources; print(*(d.project_name for d in pkg_resources.working_set))"
    names = console.read([interpreter, "-c", listing]) or console.read([interpreter, "-c", old_listing])
    return [_name(name) for name in names.split()]


def _name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement, maxsplit=1)[0]).lower()
