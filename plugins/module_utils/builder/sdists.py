# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A source distribution on pip's index. Its version and checksum do for it what a commit does for a repository."""

from __future__ import annotations

import os
import re
import tempfile
from pathlib import Path
from typing import Mapping

from .. import venvs
from ..files import delete_tree, sha256_of
from . import own_source
from .commands import Commands
from .host_config import isolated
from .model import BuildError, SourceSpec
from .python_env import OLDEST_PIP
from .workspace import Workspace

# Only pip reaches the index as the site has set it up, but it would go on to run setup.py. So it is stopped at the
# moment when it would unpack. A pip that lacks these two functions fails at the import.
_DOWNLOAD = """
import os, runpy, shutil, sys
from pip._internal.utils import unpacking
from pip._internal.utils.unpacking import untar_file, unzip_file
directory = sys.argv.pop(1)
def keep(archive, *arguments, **options):
    shutil.copyfile(archive, os.path.join(directory, os.path.basename(archive)))
    os._exit(0)
unpacking.untar_file = unpacking.unzip_file = keep
runpy.run_module("pip", run_name="__main__")
"""
_ARCHIVE = re.compile(r".+?-(\d[^-]*?)\.(?:tar\.\w+|t[gbx]z|tar|zip)")
_CHECKSUM = "#sha256="
_STALL_MINUTES = 10


def identify(interpreter: str, name: str, version: str, inherit: bool, download_env: Mapping[str, str]) -> str:
    """Return what the index has today for this version, or for the newest if it is empty."""
    with tempfile.TemporaryDirectory() as temporary:
        scratch, workspace = Path(temporary), Workspace(temporary, "asking")
        workspace.directory.mkdir(parents=True)
        given = {"TMPDIR": temporary, "PIP_NO_CACHE_DIR": "1", "PIP_NO_INPUT": "1", **download_env}
        env = isolated({"USER": "This user", **os.environ}, given, {}, scratch)
        commands = Commands(workspace, env, _STALL_MINUTES)
        python = with_pip(commands, interpreter, inherit)
        return _identity(_download(commands, python, name, version))


def with_pip(commands: Commands, interpreter: str, inherit: bool) -> str:
    """Return the Python of a throwaway environment."""
    place = Path(commands.env["TMPDIR"], "downloader")
    venvs.create(interpreter, place, inherit, commands.run)
    python = str(place / "bin/python")
    if not inherit:
        commands.run([python, "-m", "pip", "install", "--disable-pip-version-check", OLDEST_PIP])
    return python


def unpack(commands: Commands, python: str, source: SourceSpec, tree: Path) -> None:
    """Make `tree` hold the recorded archive's files and nothing else."""
    version, _mark, checksum = source["commit"].partition(_CHECKSUM)
    archive = _download(commands, python, source["sdist"], version)
    if sha256_of(archive) != checksum:
        raise BuildError(
            f"{archive.name} on the index is not the file that was recorded, whose SHA-256 is {checksum}. "
            "Check the index or its mirror. To take the new file, set torchyard_update."
        )
    own_source.copy(commands, archive, tree)


def _download(commands: Commands, python: str, name: str, version: str) -> Path:
    directory = Path(commands.env["TMPDIR"], "sdist")
    delete_tree(directory)
    directory.mkdir()
    options = ["--no-deps", "--no-binary=:all:", "--disable-pip-version-check", f"--dest={directory}"]
    requirement = f"{name}=={version}" if version else name
    try:
        commands.run([python, "-c", _DOWNLOAD, str(directory), "download", *options, "--", requirement], cwd=directory)
    except BuildError as error:
        if not error.diagnosis or error.diagnosis["kind"] != "no_matching_wheel":
            raise
        raise BuildError(
            f"{error.diagnosis['decisive_line']}\npip's index offers no source distribution of {requirement} for this "
            "Python. Check `sdist` and `version` in torchyard_extensions, and that a mirror holds more than wheels. "
            "Or give `repo` or `path` instead."
        ) from error
    return next(directory.iterdir())


def _identity(archive: Path) -> str:
    named = _ARCHIVE.fullmatch(archive.name)
    if not named:
        raise BuildError(f"The name of {archive.name} shows no version. Download it, and give it as `path`.")
    return f"{named[1]}{_CHECKSUM}{sha256_of(archive)}"
