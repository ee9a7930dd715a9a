# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Make a release at its final path and mark it complete last, or repair its own files."""

from __future__ import annotations

import os
import shutil
from functools import partial
from pathlib import Path
from typing import Mapping, NamedTuple, Sequence

from .. import venvs
from ..accounts import acting_as, as_user_or_root, own_directory, run_as
from ..diagnosis.explanation import explain
from ..files import sha256_of, write_json
from ..inside.place import Place
from ..stored import read_replaceable
from .bytecode import compile_wheels
from .layout import KEPT_FOR, has_commands
from .model import RELEASE_SHAPE, Release
from .ownership import is_torn, refuse_obstacles
from .prefix import Prefix, ReleaseError, aside
from .state import has_moved, made_at
from .usage import is_shared, other_hosts, refuse_if_used

# --ignore-installed: what is inherited from the base interpreter is not ours to replace.
_PIP_OPTIONS = ("--no-index", "--no-deps", "--ignore-installed", "--no-cache-dir", "--disable-pip-version-check")


class Found(NamedTuple):
    present: bool  # its wheels are installed
    changed: bool
    set_aside: list[Path]


def repair(prefix: Prefix, release: Release, texts: Mapping[str, str]) -> Found:
    """Complete the own files of a release whose wheels are installed, or else clear its path."""
    path = prefix.releases / release["id"]
    refuse_obstacles(prefix, [path, prefix.lock(path.name)])
    with prefix.locked(path.name):
        return _mend(prefix, release, texts)


def install(prefix: Prefix, release: Release, files: Mapping[Path, str], texts: Mapping[str, str]) -> Found:
    """`files` are wheels and archives, with their checksums."""
    path, owner = prefix.releases / release["id"], prefix.owner
    refuse_obstacles(prefix, [path, prefix.lock(path.name)])
    with prefix.locked(path.name) as lock:
        found = _mend(prefix, release, texts)
        if found.present:
            return found
        for file, checksum in files.items():
            if not file.is_file() or sha256_of(file) != checksum:
                raise ReleaseError(f"{file.name} does not have the checksum in its manifest. Run again.")
        lock.truncate(0)  # now it answers for the directory
        own_directory(owner, path)

        def run(argv: Sequence[str], failure: str) -> None:
            status, output = run_as(owner, argv, {"PIP_CONFIG_FILE": os.devnull})
            if status:
                raise ReleaseError(explain(failure, output))

        no_venv = (
            f"{owner} cannot make an environment from {release['interpreter']}. "
            "Check that it has the venv and ensurepip modules, or set torchyard_python to conda."
        )
        venvs.create(release["interpreter"], path, release["method"] == "installed", lambda argv: run(argv, no_venv))
        wheels = [str(file) for file in files if file.suffix == ".whl"]
        pip = [str(path / "bin/python"), "-m", "pip", "install", "--no-compile", *_PIP_OPTIONS]
        run([*pip, *wheels], "pip could not install.")
        compile_wheels(path, owner, wheels)
        for archive in (file for file in files if file.suffix != ".whl"):
            run(["tar", "--extract", f"--file={archive}", f"--directory={path}"], f"{archive.name} cannot be unpacked.")
        if "inside" in release:
            with acting_as(owner):
                Place(prefix.root, release["inside"]).lead_inside(path, release["interpreter"])
        describe(path, release, texts)
        return Found(present=True, changed=True, set_aside=found.set_aside)


def describe(path: Path, release: Release, texts: Mapping[str, str]) -> bool:
    """Write an environment's own files, and then its description. Return False if all were there."""
    if read_replaceable(path / "release.json", RELEASE_SHAPE) == release and not has_moved(path):
        return _write(path, release, _lacking(path, texts), described=True)
    return _write(path, release, texts, described=False)


def _mend(prefix: Prefix, release: Release, texts: Mapping[str, str]) -> Found:
    """Nothing that a job has loaded or a user has added is touched."""
    path = prefix.releases / release["id"]
    if not path.exists():
        return Found(present=False, changed=False, set_aside=[])
    stored = read_replaceable(path / "release.json", RELEASE_SHAPE)
    if has_moved(path):
        return Found(present=False, changed=True, set_aside=[_set_aside(prefix, path)])
    if made_at(path) or (path / "release.json").exists():
        described = bool(stored and stored["id"] == release["id"])
        return Found(present=True, changed=_write(path, release, _lacking(path, texts), described), set_aside=[])
    refuse_if_used([path], "That release is not complete, and has to be installed again.")
    as_user_or_root(prefix.owner, partial(shutil.rmtree, path))
    return Found(present=False, changed=True, set_aside=[])


def _set_aside(prefix: Prefix, path: Path) -> Path:
    """A virtual environment works only where it was made. This one may hold packages that a user added."""
    cause = f"It was installed as {made_at(path)}, and has to be installed again."
    refuse_if_used([path], cause)
    if is_shared(prefix) and other_hosts(prefix):
        raise ReleaseError(
            f"Other hosts share {path}. {cause} Mount the prefix at the same path on all hosts; "
            "if it has moved on all of them, move this release away and run again."
        )
    new = aside(path)
    as_user_or_root(prefix.owner, partial(path.rename, new))
    return new


def _lacking(path: Path, texts: Mapping[str, str]) -> dict[str, str]:
    """Return the texts that are missing or cut short. One that somebody has edited stays."""
    return {
        name: text for name, text in texts.items() if not os.path.lexists(path / name) or is_torn(path / name, text)
    }


def _write(path: Path, release: Release, texts: Mapping[str, str], described: bool) -> bool:
    if described and not texts:
        return False
    with acting_as(release["owner"]):
        for name, text in texts.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_text(text, encoding="utf-8")
            (path / name).chmod(0o755 if text.startswith("#!") else 0o644)
        if not described:
            if has_commands(release):
                (path / KEPT_FOR).mkdir(exist_ok=True)
                (path / KEPT_FOR).chmod(0o1777)  # as /tmp: every user may add an entry, and none may delete another's
            write_json(path / "release.json", release)
    return True
