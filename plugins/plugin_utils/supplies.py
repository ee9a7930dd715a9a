# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Download on the controller what a build job would download, for a builder that cannot."""

from __future__ import annotations

import fcntl
import os
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Callable, Mapping
from urllib.parse import unquote

from ..module_utils.builder import libraries, offline, sdists, sources
from ..module_utils.builder.commands import Commands
from ..module_utils.builder.dependencies import Collector, name_and_version
from ..module_utils.builder.host_config import isolated
from ..module_utils.builder.model import BuildError, CollectionSpec, Job, SourceSpec
from ..module_utils.builder.python_env import OLDEST_PIP, BuildEnvironment
from ..module_utils.builder.workspace import Workspace
from ..module_utils.files import delete_tree, digest

SOURCE_ARCHIVE = "source.tar.gz"
_STALL_MINUTES = 30
# pip asks this module which wheels fit (PEP 600), and would otherwise go by the controller's glibc.
_OLDER_GLIBC = "def manylinux_compatible(major, minor, arch):\n    return (major, minor) <= {}\n"


def controller_variables(download_env: Mapping[str, str]) -> dict[str, str]:
    """The site's proxy and index hold here too. Its CA bundle is a path on the hosts, which may not exist here."""
    usable = {name: value for name, value in download_env.items() if not value.startswith("/") or os.path.exists(value)}
    return {**usable, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


def _is_whole(file: Path) -> bool:
    if file.name.endswith(".tar.gz"):
        try:
            with tarfile.open(file, "r:gz") as archive:
                archive.getmembers()
        except (tarfile.TarError, EOFError, OSError, zlib.error):
            return False
    return file.suffix != ".whl" or zipfile.is_zipfile(file)


def _check_out(commands: Commands, spec: SourceSpec, tree: Path) -> None:
    try:
        sources.check_out(commands, spec, tree)
    except BuildError as error:
        if not error.diagnosis or error.diagnosis["kind"] not in sources.BROKEN_SUBMODULE:
            raise
        sources.set_aside(commands, tree, error.diagnosis["evidence"], Path(commands.env["TMPDIR"], "broken"))
        sources.check_out(commands, spec, tree)


class Supplies:
    """Each download is kept under `root`, and appears there by a rename."""

    def __init__(self, root: Path, job: Job) -> None:
        self._root, self._job = root, job

    def source(self, spec: SourceSpec, python: str = sys.executable) -> Path:
        """`python` is for a source distribution, which its pip downloads."""
        pins = offline.nccl_pins(self._job["compilation"]["env"]) if self._job["compilation"] else []

        def fill(commands: Commands, output: Path) -> None:
            commands.env.update(sources.git_environment(spec["repo"], self._job["mirrors"]))
            tree = self._root / "checkouts" / digest(spec["tree"])  # kept, so that a retry goes on from it
            if "sdist" in spec:
                sdists.unpack(commands, sdists.with_pip(commands, python, inherit=False), spec, tree)
            else:
                _check_out(commands, spec, tree)
            offline.fetch_nccl(commands, tree, pins)
            with tarfile.open(output / SOURCE_ARCHIVE, "w:gz", compresslevel=1) as archive:
                archive.add(tree, "source", filter=lambda entry: None if entry.name.endswith("/.git") else entry)
            shutil.rmtree(tree)

        name = f"source-{spec['commit']}" + (f"-{digest(pins)}" if pins else "")
        return self._provide(name, fill, again=False) / SOURCE_ARCHIVE

    def packages(self, python: str, glibc: tuple[int, ...], built: list[Path], files: list[Path], again: bool) -> Path:
        """Return a directory with the build environment's wheels, and those that `built` and the collection need."""
        job = self._job
        collection = job["collection"] or CollectionSpec(official=[], index=None, files=[], extra=[])
        optional = list(job["compilation"].get("pip_libraries", {}).values()) if job["compilation"] else []

        def fill(commands: Commands, output: Path) -> None:
            scratch = Path(commands.env["TMPDIR"])
            (scratch / "site").mkdir()
            (scratch / "site/_manylinux.py").write_text(_OLDER_GLIBC.format(glibc), encoding="ascii")
            commands.env["PYTHONPATH"] = str(scratch / "site")
            spec = job["python"].copy()
            spec.update({"interpreter": python, "path": str(scratch / "env"), "inherit": False, "requirements": []})
            environment = BuildEnvironment(commands, spec)
            environment.ensure()
            for file in files:
                (scratch / unquote(file.name)).symlink_to(file)
            collector = Collector(commands, environment, output)
            collector.collect(built, collection, scratch, offline=False)
            torch = {name: version for name, version in map(name_and_version, built) if name == "torch"}
            collector.resolve([OLDEST_PIP, *job["python"]["requirements"]], torch)
            for wheels in optional:
                libraries.if_offered(commands, environment, "wheel", "--wheel-dir", str(output), *wheels)

        wanted = [job["python"]["version"], job["python"]["requirements"], job["python"]["constraints"], glibc]
        wheels = [{name: value for name, value in wheel.items() if name != "src"} for wheel in job["wheels"]]
        return self._provide(f"packages-{digest([wanted, wheels, collection, *optional])}", fill, again)

    def _provide(self, name: str, fill: Callable[[Commands, Path], None], again: bool) -> Path:
        """Have a directory filled, unless it is there and whole. Forks and other runs wait their turn."""
        directory, workspace = self._root / name, Workspace(str(self._root), "fetching")
        self._root.mkdir(parents=True, exist_ok=True)
        with (self._root / ".lock").open("a") as lock, tempfile.TemporaryDirectory() as private:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if again or not directory.is_dir() or not all(map(_is_whole, directory.iterdir())):
                scratch = workspace.directory / "tmp"
                for place in (scratch, workspace.output):
                    delete_tree(place)
                    place.mkdir(parents=True)
                given = {
                    "TMPDIR": str(scratch),
                    "PIP_CACHE_DIR": str(self._root / "pip-cache"),  # the user's holds wheels that they compiled
                    **controller_variables(self._job["download_env"]),
                }
                inherited = {"USER": "The controller's user", **os.environ}
                env = isolated(inherited, given, self._job["mirrors"], Path(private))
                fill(Commands(workspace, env, _STALL_MINUTES), workspace.output)
                delete_tree(directory)
                workspace.output.rename(directory)
                shutil.rmtree(scratch)
        return directory
