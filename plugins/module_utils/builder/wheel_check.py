# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Refuse a build that is not what was planned: at configure time if it shows there, else in the wheel."""

from __future__ import annotations

import re
import zipfile
from email.message import Message
from email.parser import BytesHeaderParser
from pathlib import Path

from ..gpu_code import UnreadableCodeError, missing_targets, targets_in
from .model import BuildError, Expectation

_SUMMARY_LINE = re.compile(r"\s*--\s+(USE_\w+)\s*:\s*(\S*)\s*$")
_OFF = ("", "0", "OFF", "FALSE", "NO")


def watch_configure(expect: Expectation, line: str) -> None:
    """torch switches a backend off when it cannot find it, and would compile a CPU wheel for hours."""
    match = _SUMMARY_LINE.match(line)
    if match and match.group(1) in expect["switches"] and match.group(2).upper() in _OFF:
        raise BuildError(
            f"Configure switched {match.group(1)} off, because it did not find what that needs; the build was "
            "stopped there. The CMake warnings in the log name what is missing: install it, or set torchyard_toolkit."
        )


def metadata(wheel: Path) -> Message:
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return BytesHeaderParser().parsebytes(archive.read(name))


def unpack_libraries(wheel: Path, directory: Path) -> list[Path]:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if re.search(r"\.so(\.\d+)*$", name)]
        return [Path(archive.extract(name, directory)) for name in names]


def check(wheel: Path, unpacked: Path, expect: Expectation) -> list[str]:
    """Return the GPU targets in the wheel, whose libraries lie under `unpacked`."""
    version = metadata(wheel)["Version"]
    if version != expect["version"]:
        raise BuildError(
            f"The wheel has version {version}, not {expect['version']}: this source ignores the version "
            "that it is given. Build from a source that honours it."
        )
    if expect["backend"] == "cpu":
        return []
    try:
        # At any depth: some setuptools put a package under NAME.data/purelib.
        found = targets_in(unpacked.rglob(expect["gpu_libraries"]))
    except UnreadableCodeError as error:
        raise BuildError(f"{wheel.name} could not be checked: {error}.") from error
    missing = missing_targets(expect["archs"], found)
    if missing:
        raise BuildError(
            f"{wheel.name} has no code for {', '.join(missing)}; it holds {', '.join(found) or 'no GPU code at all'}. "
            "It was kept out of the wheelhouse. Look in the log, the source and torchyard_build_env for what "
            "changed the target."
        )
    return found
