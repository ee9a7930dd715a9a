# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The export's directory. Files appear in it by a rename, so a server never gives out half of one."""

from __future__ import annotations

import fcntl
import shutil
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from ...module_utils.files import FORMAT, json_text, sha256_of
from ...module_utils.stored import read_stored
from .catalogue import FILE, SHAPE, Catalogue


class ExportError(Exception):
    """The message gives cause and remedy."""


class Directory:
    def __init__(self, path: Path, check_mode: bool) -> None:
        self.path, self._check_mode = path, check_mode
        self._draft = path / ".incoming"  # one name will do under the lock, and the next run reuses what a kill left
        self.changed = False

    @contextmanager
    def opened(self) -> Iterator[Catalogue]:
        """Yield what is published. Other runs wait their turn."""
        if self._check_mode:
            yield self._catalogue()
            return
        if not (self.path / ".lock").exists():
            self._catalogue()  # somebody else's directory gets no lock file
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                catalogue = self._catalogue()
                self.write_json(FILE, catalogue)  # marks the directory, should this run be its first and be killed
                yield catalogue
            finally:
                self._draft.unlink(missing_ok=True)

    def _catalogue(self) -> Catalogue:
        remedy = "Restore it from a backup, or set torchyard_export_dir to an empty directory."
        stored: Catalogue | None = read_stored(self.path / FILE, SHAPE, remedy)
        if stored:
            return stored
        if other := next((path for path in self.path.glob("[!.]*") if path.name != "lost+found"), None):
            raise ExportError(
                f"{self.path} holds {other.name} and no {FILE}, so it is not an export, and nothing was written. "
                f"Set torchyard_export_dir to an empty directory, or restore {FILE} if it is lost."
            )
        return {"format": FORMAT, "indexes": {}}

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json_text(value))

    def write(self, name: str, text: str) -> None:
        target, content = self.path / name, text.encode(errors="replace")
        if not (target.is_file() and target.read_bytes() == content):
            self.changed = True
            if not self._check_mode:
                self._draft.write_bytes(content)
                self._publish(target)

    def add_wheel(self, name: str, source: Path, sha256: str) -> None:
        """A copy and no link, so that nothing that befalls the wheelhouse reaches what is published."""
        target = self.path / name
        if target.exists():
            if sha256_of(target) != sha256:
                raise ExportError(
                    f"{target} is not the wheel that belongs there, and an export never replaces a wheel. Find out "
                    "what changed it, delete it, and export again."
                )
            return
        self.changed = True
        if sha256_of(source if self._check_mode else shutil.copyfile(source, self._draft)) != sha256:
            raise ExportError(
                f"{source} does not have the checksum in its manifest, so it was not exported. "
                f"Restore it, or delete {source.parent} to build it again."
            )
        if not self._check_mode:
            self._publish(target)

    def _publish(self, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        self._draft.replace(target)
