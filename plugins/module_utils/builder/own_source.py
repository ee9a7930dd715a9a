# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A checkout or source archive of the user's, which is read and never written."""

from __future__ import annotations

import hashlib
import os
import shutil
from pathlib import Path
from typing import Iterator

from ..files import delete_tree, sha256_of
from .commands import Commands
from .model import BuildError

# What an earlier build by hand leaves. It was made with other settings.
_LEFTOVERS_AT_THE_TOP = ("build", "dist")
_LEFTOVER_ENDINGS = (".egg-info", "__pycache__", ".so")


def digest_of(path: Path) -> str:
    """Name the content, uncommitted changes included."""
    if path.is_file():
        return sha256_of(path)[:40]
    if not (path / "setup.py").is_file() and not (path / "pyproject.toml").is_file():
        raise BuildError(f"{path} is neither an archive nor a checkout with a setup.py in it.")
    checksum = hashlib.sha256()
    for name in _files(path):
        content = os.readlink(path / name) if (path / name).is_symlink() else sha256_of(path / name)
        checksum.update(os.fsencode(f"{name}\0{content}\0"))
    return checksum.hexdigest()[:40]


def copy(commands: Commands, source: Path, tree: Path) -> None:
    """Make `tree` hold the source and nothing else."""
    delete_tree(tree)
    if source.is_file():
        _unpack(commands, source, tree)
    else:
        for name in _files(source):
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source / name, tree / name, follow_symlinks=False)
    # Or git would take the tree for a part of a repository above it, and pass over the patches.
    commands.run(["git", "init", "--quiet"], cwd=tree)


def _unpack(commands: Commands, archive: Path, tree: Path) -> None:
    unpacked = tree.with_name(f"{tree.name}.unpacking")
    delete_tree(unpacked)
    unpacked.mkdir(parents=True)
    if archive.suffix == ".zip":
        shutil.unpack_archive(archive, unpacked, "zip")
    else:
        commands.run(["tar", "--extract", "--file", str(archive)], cwd=unpacked)
    top = list(unpacked.iterdir())
    (top[0] if len(top) == 1 and top[0].is_dir() else unpacked).rename(tree)
    delete_tree(unpacked)


def _files(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for directory, children, names in os.walk(top, onerror=refuse):
        here = Path(directory).relative_to(top)
        skipped = (".git", *(() if here.parts else _LEFTOVERS_AT_THE_TOP))
        links = [child for child in children if os.path.islink(os.path.join(directory, child))]
        children[:] = sorted(name for name in children if name not in skipped and not name.endswith(_LEFTOVER_ENDINGS))
        wanted = (name for name in sorted(names + links) if name not in skipped)
        yield from (here / name for name in wanted if not name.endswith(_LEFTOVER_ENDINGS))
