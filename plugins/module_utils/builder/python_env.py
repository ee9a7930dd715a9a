# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The Python environment that builds run in."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Callable

from .. import venvs
from ..files import digest, write_json
from ..stored import read_replaceable
from .commands import Commands
from .model import BuildError, PythonSpec

# The pip that comes with an old Python does not know today's wheel tags, and would compile CMake.
OLDEST_PIP = "pip>=21"
# An older one discards the typing_extensions and Jinja2 of PyTorch's index, whose names it takes for inconsistent.
_PIP_FOR_THE_OFFICIAL_INDEX = (23, 3)


class BuildEnvironment:
    def __init__(self, commands: Commands, spec: PythonSpec) -> None:
        self._commands = commands
        self.spec = spec
        self.path = Path(spec["path"])
        self.python = str(self.path / "bin" / "python")

    def ensure(self, with_requirements: bool = True) -> None:
        """Create the environment unless a whole one was made from the same specification."""
        stamp = self.path / "complete.json"
        if read_replaceable(stamp, str) == digest(self.spec) and Path(self.python).exists():
            self._write_constraints()
            return
        stamp.unlink(missing_ok=True)
        # A developer's environment holds packages of their own.
        if not (self.spec["keep"] and Path(self.python).exists()):
            venvs.create(self.spec["interpreter"], self.path, self.spec["inherit"], self._commands.run)
        found = self._commands.read([self.python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])"]).strip()
        if found != self.spec["version"]:
            raise BuildError(
                f"{self.spec['interpreter']} is Python {found}, but the plan is for {self.spec['version']}. "
                "Set torchyard_python_version to match it, or torchyard_python to conda."
                if not self.spec["keep"]
                else f"{self.path} has Python {found}, but the plan is for {self.spec['version']}. Move it away."
            )
        self._write_constraints()
        if not self.spec["inherit"]:
            self.pip("install", OLDEST_PIP)
        if with_requirements and self.spec["requirements"]:
            self.pip("install", "--no-compile", *self.spec["requirements"])
        write_json(stamp, digest(self.spec))  # not the specification: a requirement's URL can hold a password

    def _write_constraints(self) -> None:
        """For every job, since pip would take a file that was cut short for fewer constraints."""
        (self.path / "constraints.txt").write_text("\n".join(self.spec["constraints"]), encoding="utf-8")

    def renew_pip(self) -> None:
        """Apart from `ensure`, so that it reaches an environment that exists, and changes none that only compiles."""
        version = tuple(map(int, re.findall(r"\d+", self.installed().get("pip", "0"))))
        if version < _PIP_FOR_THE_OFFICIAL_INDEX:
            self.pip("install", "--upgrade", "pip")

    def pip(self, command: str, *arguments: str, watch: Callable[[str], None] | None = None) -> None:
        options = ["--prefer-binary", "--constraint", str(self.path / "constraints.txt")]
        self._commands.run([self.python, "-m", "pip", command, *options, *arguments], watch=watch)

    def hold_only(self, wheels: list[Path]) -> None:
        """Replace what an earlier job left here, which may have the same version and other code."""
        names = {"torch", *(wheel.name.partition("-")[0] for wheel in wheels)}
        if left := sorted(name for name in names if any(self.path.glob(f"lib/*/site-packages/{name}-*.dist-info"))):
            self._commands.run([self.python, "-m", "pip", "uninstall", "--yes", *left])
        if wheels:
            self.pip("install", "--no-compile", *map(str, wheels))

    def installed(self) -> dict[str, str]:
        listing = self._commands.read([self.python, "-m", "pip", "list", "--format=freeze"])
        pins = (line.partition("==") for line in listing.splitlines())
        return {name.lower().replace("_", "-"): version for name, separator, version in pins if separator}
