# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Refuse a build that is not what was planned: at configure time if it shows there, else in the wheel."""

from __future__ import annotations

import glob
import re
import zipfile
from email.message import Message
from email.parser import BytesHeaderParser
from pathlib import Path
from typing import Iterable, Mapping

from ..gpu_code import UnreadableCodeError, missing_targets, targets_in
from .model import BuildError, Expectation, ExtensionSpec

_SUMMARY_LINE = re.compile(r"\s*--\s+(USE_\w+)\s*:\s*(\S*)\s*$")
_OFF = ("", "0", "OFF", "FALSE", "NO")


def watch_configure(expect: Expectation, env: Mapping[str, str], line: str) -> None:
    """torch switches off what it cannot find, even if asked for it, and would compile the wrong wheel for hours."""
    match = _SUMMARY_LINE.match(line)
    if not match or match[2].upper() not in _OFF:
        return
    switch = match[1]
    if switch == "USE_MPI" and switch in expect["switches"]:
        remedy = "see that the mpicxx of torchyard_mpi works for the build user with no module loaded"
    elif switch in expect["switches"]:
        remedy = "install it, or set torchyard_toolkit"
    elif env.get(switch, "").upper() not in _OFF:
        remedy = f"add it to torchyard_build_packages, or take {switch} out of torchyard_build_env"
    elif switch == "USE_MKL" and env.get("BLAS") == "MKL":
        remedy = "add mkl-static and mkl-include to torchyard_build_requirements, or choose another BLAS"
    else:
        return
    raise BuildError(
        f"Configure switched {switch} off, because it did not find what that needs; the build was stopped there. "
        f"The CMake warnings in the log name what is missing: {remedy}."
    )


def metadata(wheel: Path) -> Message:
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        return BytesHeaderParser().parsebytes(archive.read(name))


def unpack_libraries(wheel: Path, directory: Path) -> list[Path]:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if re.search(r"\.so(\.\d+)*$", name)]
        return [Path(archive.extract(name, directory)) for name in names]


def expected_of_extension(wheel: Path, unpacked: Path, expect: Expectation, extension: ExtensionSpec) -> Expectation:
    """Where no recipe names the libraries that hold GPU code, those that have some must have the right one."""
    distribution = wheel.name.partition("-")[0]
    if distribution.lower() in ("torch", "torchvision"):
        raise BuildError(
            f"The source of {extension['name']} builds {distribution}, and would replace the release's own. "
            "Correct it in torchyard_extensions."
        )
    patterns = expect["gpu_libraries"].split()
    if extension["gpu_code_optional"] and patterns:
        libraries = set(filter(_has_gpu_code, unpacked.rglob("*.so*")))
    else:
        # Hosts match a pattern from the top only, so one that matches further down gives way to the names.
        libraries = {path for pattern in patterns for path in unpacked.rglob(pattern)}
        if not any(map(Path.is_file, libraries - {path for pattern in patterns for path in unpacked.glob(pattern)})):
            return expect
    names = (str(path.relative_to(unpacked)) for path in sorted(libraries) if path.is_file())
    installed = (re.sub(r"^[^/]+\.data/\w+lib/", "", name) for name in names)
    return {**expect, "gpu_libraries": " ".join(re.sub(r"\s", "?", glob.escape(name)) for name in installed)}


def _has_gpu_code(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        is_library = file.read(4) == b"\x7fELF"  # and no linker script
    return is_library and bool(_targets([path], path.name))


def _targets(libraries: Iterable[Path], whose: str) -> list[str]:
    try:
        return targets_in(libraries)
    except UnreadableCodeError as error:
        raise BuildError(f"{whose} could not be checked: {error}.") from error


def check(wheel: Path, unpacked: Path, expect: Expectation, exact: bool = True) -> list[str]:
    """Return the GPU targets in the wheel, whose libraries lie under `unpacked`."""
    version = metadata(wheel)["Version"]
    if expect["version"] not in ("", version, version if exact else version.partition("+")[0]):
        raise BuildError(
            f"The wheel has version {version}, not {expect['version']}: this source ignores the version "
            "that it is given. Build from a source that honours it."
            if exact
            else f"The wheel has version {version}, not {expect['version']}. Correct `version` or the source in "
            "torchyard_extensions."
        )
    backend = _backend(wheel)
    if backend not in (None, expect["backend"]):
        raise BuildError(
            f"{wheel.name} was built for {backend}, not {expect['backend']}, and was kept out of the wheelhouse. "
            "Look in the log for what configure found, and in the source and its patches for what changed that."
        )
    if not expect["gpu_libraries"] or expect["backend"] == "cpu":
        return []
    # At any depth: some setuptools put a package under NAME.data/purelib.
    libraries = (path for pattern in expect["gpu_libraries"].split() for path in unpacked.rglob(pattern))
    found = _targets(libraries, wheel.name)
    missing = missing_targets(expect["archs"], found, exact)
    if missing:
        raise BuildError(
            f"{wheel.name} has no code for {', '.join(missing)}; it holds {', '.join(found) or 'no GPU code at all'}. "
            "It was kept out of the wheelhouse. Look in the log, the source and torchyard_build_env for what "
            "changed the target."
        )
    return found


def _backend(wheel: Path) -> str | None:
    """Return what a torch wheel says that it is for; None for another package."""
    with zipfile.ZipFile(wheel) as archive:
        name = next((name for name in archive.namelist() if re.search(r"(^|lib/)torch/version\.py$", name)), None)
        if not name:
            return None
        given = re.findall(rb"^(hip|cuda)\b[^=\n]*= *['\"]", archive.read(name), re.MULTILINE)
    return "rocm" if b"hip" in given else "cuda" if given else "cpu"
