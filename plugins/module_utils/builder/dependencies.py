# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Collect the wheels that a release needs at run time, so that every host gets the same ones."""

from __future__ import annotations

import re
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import Iterable, Mapping

from ..redact import host_without_tls
from .commands import Commands
from .model import CollectionSpec
from .python_env import BuildEnvironment
from .wheel_check import metadata

# Each of these installs the package `triton`, over any other.
TRITONS = ("triton", "triton-rocm", "pytorch-triton", "pytorch-triton-rocm")
_PHASE = "collecting run-time packages"
_LARGE_DOWNLOAD = re.compile(r"\s*Downloading (?:\S*/)?([\w.]+)-\S+ \((\d{2,}[.\d]* MB|[.\d]+ GB)\)")


def large_download(line: str) -> str | None:
    """Name the package that pip has begun to download, if that takes a while."""
    found = _LARGE_DOWNLOAD.match(line)
    return found and f"{found[1]} ({found[2]})"


class Collector:
    def __init__(self, commands: Commands, environment: BuildEnvironment, output: Path) -> None:
        self._commands, self._environment, self._output = commands, environment, output

    def collect(self, built: list[Path], spec: CollectionSpec, supplies: Path, offline: bool) -> None:
        self._commands.phase(_PHASE)
        official = [*spec["official"], *(str(supplies / name) for name in spec["files"])]
        if official:
            self._environment.renew_pip()
            # One index only: with two, anyone could offer a package of the same name on the public one.
            index = _index_options(spec["index"]) if spec["index"] and not offline else []
            self._environment.pip("wheel", "--wheel-dir", str(self._output), *index, *official, watch=self._show)

        python = self._environment.spec
        kept = self._environment.installed() if python["keep"] else {}
        present = self._inherited() if python["inherit"] else kept
        settled: dict[str, str] = {name: present[name] for name in ("torch", "torchvision") if name in present}
        settled.update(name_and_version(wheel) for wheel in [*built, *self._output.glob("*.whl")])
        there = {**present, **settled}
        if "triton" in spec and (tritons := [there[name] for name in TRITONS if name in there]):
            settled["triton"] = tritons[0]
        requirements = [line for line in _requirements_of(built) if _name(line) not in {*settled, *present}]
        if requirements or spec["extra"]:
            pins = [f"triton=={spec['triton']}"] if spec.get("triton") and "triton" not in settled else []
            self.resolve([*requirements, *spec["extra"]], settled, pins)

    def _show(self, line: str) -> None:
        if package := large_download(line):
            self._commands.phase(f"{_PHASE}: {package}")

    def resolve(self, requirements: list[str], settled: Mapping[str, str], pins: Iterable[str] = ()) -> None:
        """Empty wheels stand for what is settled, or pip would fetch another torch for a package that needs one."""
        # In a directory of their own, since one can have the very name of a wheel that the user gave.
        empty = Path(tempfile.mkdtemp(prefix="placeholders-", dir=self._commands.env["TMPDIR"]))
        found, constraints = empty / "resolved", empty / "constraints.txt"
        constraints.write_text("\n".join(pins), encoding="utf-8")
        placeholders = [_placeholder(empty, *package) for package in settled.items()]
        options = ["--wheel-dir", str(found), "--constraint", str(constraints)]
        self._environment.pip("wheel", *options, *map(str, placeholders), *requirements)
        for wheel in found.glob("*.whl"):
            if name_and_version(wheel)[0] not in settled:
                shutil.move(str(wheel), self._output / wheel.name)

    def _inherited(self) -> dict[str, str]:
        interpreter = self._environment.spec["interpreter"]
        listing = "import importlib.metadata as m\nfor d in m.distributions(): print(d.metadata['Name'], d.version)"
        old_listing = "import pkg_resources\nfor d in pkg_resources.working_set: print(d.key, d.version)"
        lines = self._commands.read([interpreter, "-c", listing]) or self._commands.read(
            [interpreter, "-c", old_listing]
        )
        return {_name(name): version for name, version in reversed(re.findall(r"^(\S+) (\S+)$", lines, re.MULTILINE))}


def _index_options(url: str) -> list[str]:
    trusted = host_without_tls(url)
    return ["--index-url", url, *(["--trusted-host", trusted] if trusted else [])]


def _requirements_of(wheels: Iterable[Path]) -> list[str]:
    lines = (line for wheel in wheels for line in metadata(wheel).get_all("Requires-Dist", []))
    return [line for line in lines if not re.search(r";.*\bextra\b", line)]


def _placeholder(directory: Path, name: str, version: str) -> Path:
    stem = f"{name.replace('-', '_')}-{version}"
    path = directory / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{stem}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{stem}.dist-info/RECORD", "")
    return path


def name_and_version(wheel: Path) -> tuple[str, str]:
    name, version = wheel.name.split("-")[:2]
    return _name(name), version


def _name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement, maxsplit=1)[0]).lower()
