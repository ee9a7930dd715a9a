# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The directory that a project is compiled in: made for one set of inputs, and kept for as long as they hold."""

from __future__ import annotations

import base64
import re
from pathlib import Path
from typing import Sequence

from ..files import delete_tree, digest, write_json
from ..redact import without_credentials
from ..release.model import CORE
from ..stored import read_replaceable, read_stored
from ..system import read_text
from . import downloads, extensions, offline, own_source, sdists, sources
from .commands import Commands
from .model import BuildError, CompileSpec, Job, PatchFile


class Tree:
    makes_wheel = True

    def __init__(self, job: Job, spec: CompileSpec, commands: Commands, python: str) -> None:
        self._job, self._spec, self._commands, self._python = job, spec, commands, python
        # One tree serves every key in turn, because ccache hits on precompiled headers only at the same path.
        self.path = Path(job["work_dir"]) / "trees" / spec["source"]["tree"]
        self._stamp = self._beside(".json")
        self._originals = self._beside(".unmirrored.json")
        self.continued = False
        source = spec["source"]["path"]
        self.is_the_users = source is not None and Path(source).parent != Path(job["supplies"])

    def prepare(self, inputs: object) -> None:
        """Keep the tree only if it was made for exactly these inputs: CMake ignores variables that change later."""
        fits = read_replaceable(self._stamp, str) == digest(inputs) and self.path.is_dir()
        if fits and downloads.can_redirect(self.path, self._originals):
            self._commands.note("continuing in the existing tree")
            self.continued = True
            self._drop_empty_objects()
        else:
            self.discard()
            self._originals.unlink(missing_ok=True)
            self._fill()
            write_json(self._stamp, digest(inputs))
        downloads.redirect(self.path, self._job["mirrors"], self._originals)

    def discard(self) -> None:
        """Make the next `prepare` start from a clean checkout."""
        self._stamp.unlink(missing_ok=True)

    def clear_wheels(self) -> None:
        delete_tree(self.path / "dist")

    def renew_submodules(self, evidence: Sequence[str]) -> None:
        """Have the next `prepare` fetch the submodules that an error names, or unpack the controller's archive anew."""
        self.discard()
        if not self._spec["source"]["path"] and "sdist" not in self._spec["source"]:
            sources.set_aside(self._commands, self.path, evidence, self._beside(".set-aside"))

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name + suffix)

    def _fill(self) -> None:
        self._commands.phase("fetching the source")
        source = self._spec["source"]
        if source["path"]:
            own_source.copy(self._commands, Path(source["path"]), self.path)
        elif "sdist" in source:
            sdists.unpack(self._commands, self._python, source, self.path)
        else:
            sources.check_out(self._commands, source, self.path)
        for patch in source["patches"]:
            self._apply(patch)
        if "extension" in self._spec:
            extensions.adapt(self._commands, self._spec, self.path)
        if self.is_the_users:
            self._check_version()
        if self._job["offline"]:
            offline.settle(self._commands, self.path, self._python, self._job["mirrors"])
        self._run_preparations()

    def _check_version(self) -> None:
        """torch takes any version that it is given. Upstream does not always raise the third number in this file."""
        name, planned = self._spec["source"]["tree"].rpartition("/")[2], self._spec["expect"]["version"]
        found = re.match(r"(\d+\.\d+\.)\d+", read_text(self.path / "version.txt"))
        if name in CORE and found and not planned.startswith(found[1]):
            raise BuildError(
                f"{self._spec['source']['path']} holds {name} {found[0]}, by its version.txt, but the plan is for "
                f"{planned.partition('+')[0]}. Set torchyard_{name}_version to {found[0]}, or use another source."
            )

    def _run_preparations(self) -> None:
        for arguments in self._spec["prepare"]:
            self._commands.phase("preparing the source")
            self._commands.run([self._python, *arguments], cwd=self.path)

    def _apply(self, patch: PatchFile) -> None:
        self._commands.phase(f"applying {patch['name']}")
        file = Path(self._commands.env["TMPDIR"], "patch")
        content = base64.b64decode(patch["content"])
        # As it is, and then as it was before a Windows editor saved it.
        for text in (content, content.lstrip(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")):
            file.write_bytes(text)
            if self._commands.succeeds(["git", "apply", "--verbose", str(file)], self.path):
                return
        complaints = [line for line in self._commands.last_lines() if line.startswith(("error", "fatal"))]
        raise BuildError(
            f"The patch {patch['name']} does not apply to commit {self._spec['source']['commit'][:12]} "
            f"({'; '.join(complaints[-2:])}). Make it again with `git diff` at the top of that commit's checkout."
        )

    def _drop_empty_objects(self) -> None:
        """A power cut leaves the last objects empty, while ninja's log calls them finished."""
        for path in (self.path / "build").rglob("*.o"):
            if path.is_file() and not path.stat().st_size:
                path.unlink()


class OwnCheckout(Tree):
    """The user's checkout, for an editable install. Nothing in it is reset, cleaned or deleted."""

    makes_wheel = False

    def __init__(self, job: Job, spec: CompileSpec, commands: Commands, python: str) -> None:
        super().__init__(job, spec, commands, python)
        self.path = Path(spec["source"]["path"] or "")
        self._stamp = self.path / "build" / "torchyard-inputs.json"

    def prepare(self, inputs: object) -> None:
        if not self.path.exists():
            self._clone()
        if not (self.path / "setup.py").is_file():
            raise BuildError(
                f"{self.path} is not a checkout of torch: it has no setup.py. Check torchyard_torch_source."
            )
        self._check_version()
        configured = (self.path / "build" / "CMakeCache.txt").exists()
        remedy = "away, or delete it, and run again; the compiler cache keeps what still applies."
        if configured and read_stored(self._stamp, str, f"Move {self.path}/build {remedy}") != digest(inputs):
            raise BuildError(
                f"{self.path}/build was configured with other settings, or its configuration failed, and CMake would "
                f"reuse it. Move it {remedy}"
            )
        if not configured:
            self._run_preparations()
            self._stamp.parent.mkdir(exist_ok=True)
            write_json(self._stamp, digest(inputs))

    def clear_wheels(self) -> None:
        """Whatever lies in its dist/ is the user's."""

    def _clone(self) -> None:
        self._commands.phase("cloning the source")
        source, partial = self._spec["source"], self._beside(".torchyard-cloning")
        delete_tree(partial)
        self._commands.run(["git", "clone", "--progress", "--", without_credentials(source["repo"]), str(partial)])
        # The ref first: the submodules are those that it names.
        self._commands.run(["git", "checkout", "--quiet", source["commit"]], cwd=partial)
        self._commands.run(["git", "submodule", "update", "--init", "--recursive", "--progress"], cwd=partial)
        partial.rename(self.path)
