"""PyTorch's own index, with stand-in wheels. Like the miniature's, they compute only where Debian's torch is."""

from __future__ import annotations

import zipfile
from pathlib import Path

from .miniature import RELEASES, TREES

INDEXES = {"cpu": "2.6.0", "rocm5.4.2": "2.0.1"}


def publish(www: Path) -> None:
    for tag, torch in INDEXES.items():
        index, hip = www / "download.pytorch.org/whl" / tag, tag[4:] if tag.startswith("rocm") else None
        _wheel(index, "torch", f"{torch}+{tag}", "pytorch", f"cuda = None\nhip = {hip!r}\n", "bundled-library")
        _wheel(index, "torchvision", f"{RELEASES[torch]}+{tag}", "vision", "", f"torch=={torch}")
        _write(index, "bundled_library", "1.0", {}, [])


def _wheel(index: Path, name: str, version: str, tree: str, about: str, requires: str) -> None:
    files = {f"{name}/{path.name}": path.read_text() for path in (TREES / tree / name).glob("*.py")}
    files[f"{name}/_forward.py"] = (TREES / "shared/forward.py").read_text()
    files[f"{name}/version.py"] = f"__version__ = {version!r}\ndebug = False\ngit_version = ''\nxpu = None\n{about}"
    if name == "torchvision":
        files["torchvision/extension.py"] = "def _has_ops():\n    return True\n"
    _write(index, name, version, files, [requires])


def _write(index: Path, name: str, version: str, files: dict[str, str], requires: list[str]) -> None:
    directory, info = index / name.replace("_", "-"), f"{name}-{version}.dist-info"
    directory.mkdir(parents=True, exist_ok=True)
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    with zipfile.ZipFile(directory / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
        wheel.writestr(f"{info}/METADATA", "\n".join([*lines, *(f"Requires-Dist: {line}" for line in requires), ""]))
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
