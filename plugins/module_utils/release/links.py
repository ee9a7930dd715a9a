# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Point a host at a verified release."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import Callable

from ..accounts import as_user_or_root, own_directory
from ..files import write_bytes, write_json
from ..system import read_text
from .chooser import CHOOSER, TO_CHOOSER
from .lines import other_lines, short_names, spare_modules
from .model import RELEASE_SHAPE, HostRecord
from .ownership import is_copy, lacks_default_module, names_to_deploy, obstacle, refuse_obstacles, shared_by_lines
from .prefix import DEFAULT_MODULE, PER_HOST, Prefix, ReleaseError, aside, module_target
from .state import named_by, readable, refuse_a_later_format
from .usage import claim_for, refuse_if_used


class Links:
    """Each link changes by a rename, and none replaces what is somebody else's."""

    def __init__(self, prefix: Prefix, work_dir: Path, shared: bool, dry_run: bool) -> None:
        self._prefix, self._dry_run = prefix, dry_run
        self._local = prefix.links_in(work_dir)
        # A new line is shared if the others are.
        lines = [prefix] if os.path.lexists(prefix.path / "current") else other_lines(prefix)
        self.shared = shared or any(line.own_links() for line in lines)
        self.changed = False
        self.set_aside: list[Path] = []

    def check(self, release: str, switch: bool) -> None:
        """Refuse now what would stop a deploy of the release halfway."""
        prefix = self._prefix
        refuse_a_later_format(prefix)
        paths = [prefix.path / name for name in names_to_deploy(switch, self.shared)]
        paths += [prefix.releases / release, prefix.lock(release), prefix.modulefiles / release]
        paths += shared_by_lines(prefix)
        if self.shared:
            paths += [prefix.holder(), *(self._local / name for name in PER_HOST if switch)]
        refuse_obstacles(prefix, paths)
        if not switch:
            return
        refuse_if_used(filter(is_copy, paths), "It is a copy of a release, and has to be replaced by a link.")
        current = prefix.path / "current"
        if self.shared and current.is_symlink() and prefix.own_links() != self._local:
            raise ReleaseError(
                f"{current} leads to {os.readlink(current)}, but this host keeps its own in {self._local}. "
                "Give all hosts of this prefix the same torchyard_work_dir and torchyard_shared_prefix; "
                "if the prefix was not shared before, delete its links current and previous."
            )

    def claim(self, release: str) -> None:
        """Tell those who share the prefix that this host needs the release."""
        if self.shared:
            for directory in (*self._prefix.directories, self._prefix.holders):
                self._directory(directory)
            self._store(self._prefix.holder(), claim_for(self._prefix, release))

    def offer(self, release: str) -> None:
        """Let users load a release as a module."""
        self.check(release, switch=False)
        self.claim(release)
        self._module(release)

    def switch(self, release: str, record: HostRecord) -> None:
        self.check(release, switch=True)
        prefix = self._prefix
        current, previous = named_by(prefix, "current"), named_by(prefix, "previous")
        earlier = current if current != release and self._is_complete(current) else previous
        directory, releases = (self._share(), prefix.releases) if self.shared else (prefix.path, Path("releases"))
        if earlier and (earlier != prefix.linked("previous") or self._is_complete(earlier)):
            self._link(directory / "previous", releases / earlier)
        # After `previous`: this is the one that must never be wrong.
        self._link(directory / "current", releases / release)
        self._store(directory / "host.json", record)
        self.claim(release)
        if self.shared and not prefix.name:  # so that a host without a release is told so
            self._write_chooser()
            self._link(prefix.module(), TO_CHOOSER)
        else:
            self._module("current")
        if earlier and self._is_complete(earlier):
            self._module(earlier)
        if lacks_default_module(prefix):
            self._change(partial(prefix.modulerc.write_text, DEFAULT_MODULE, encoding="utf-8"))

    def shorten(self) -> None:
        """Give every line and version a module that people can type, and drop those that have no release."""
        prefix = self._prefix
        self._write_chooser()
        for link in spare_modules(prefix):
            self._change(partial(link.unlink, missing_ok=True))
        for name in sorted(short_names([prefix, *other_lines(prefix)])):
            link = prefix.plain.modulefiles / name
            if not obstacle(prefix.plain, link):  # a site's own pytorch/2.8 stays
                self._link(link, TO_CHOOSER)

    def _write_chooser(self) -> None:
        prefix = self._prefix
        self._directory(prefix.plain.modulefiles.parent)
        self._directory(prefix.plain.modulefiles)
        if read_text(prefix.chooser) != CHOOSER:
            refuse_obstacles(prefix, [prefix.chooser])
            self._change(partial(write_bytes, prefix.chooser, CHOOSER.encode()))

    def _is_complete(self, release: str | None) -> bool:
        return bool(release and readable(self._prefix.releases / release / "release.json", RELEASE_SHAPE))

    def _share(self) -> Path:
        """Make the prefix's links lead to a local directory, so that one path means another release on each host."""
        self._directory(self._local)
        for name in PER_HOST:
            self._link(self._prefix.path / name, self._local / name)
        return self._local

    def _module(self, name: str) -> None:
        self._directory(self._prefix.modulefiles.parent)
        self._directory(self._prefix.modulefiles)
        self._link(self._prefix.modulefiles / name, module_target(name))

    def _directory(self, path: Path) -> None:
        if not path.is_dir() and not self._dry_run:
            own_directory(self._prefix.owner, path)

    def _store(self, file: Path, value: object) -> None:
        if readable(file, object) != value:
            refuse_obstacles(self._prefix, [file])
            self._change(partial(write_json, file, value))

    def _link(self, link: Path, target: str | Path) -> None:
        def replace() -> None:
            new = link.with_name(f".{link.name}.{os.urandom(4).hex()}")
            new.symlink_to(target)
            new.replace(link)

        if link.is_symlink() and os.readlink(link) == str(target):
            return
        refuse_obstacles(self._prefix, [link])
        if is_copy(link):  # somebody may have changed it
            self.set_aside.append(aside(link))
            self._change(partial(link.rename, self.set_aside[-1]))
        self._change(replace)

    def _change(self, change: Callable[[], object]) -> None:
        self.changed = True
        if not self._dry_run:
            as_user_or_root(self._prefix.owner, change)
