# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Delete releases: the old ones, or all. Never one that is in use, and nothing that is somebody else's."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Collection, Iterable

from ..accounts import as_user_or_root
from ..system import find, resolved
from ..work_directory import left_by_preparing
from .layout import KEPT_FOR
from .lines import is_on_this_host, other_lines, spare_modules
from .model import RELEASE_SHAPE
from .ownership import is_own, leads_to_chooser, obstacle, own_releases, refuse_obstacles
from .prefix import INCOMING, PER_HOST, PRUNED, Prefix
from .state import readable, refuse_a_later_format
from .usage import is_shared, other_hosts, refuse_if_used, users_of

# In the order of deletion: what shows that a path is the collection's goes after that path.
_IN_THE_PREFIX = (
    *PER_HOST,
    "modulefiles/pytorch/*",
    "develop",
    "python/conda-*[0-9]",
    "python/conda-*[a-z]",
    "toolkits/cuda-*-????????",
    "toolkits/cuda-*.[lt]*",
    "releases/[!.]*",
    "releases/.*",
)


def prune(prefix: Prefix, keep: int, wanted: Collection[str], dry_run: bool) -> list[str]:
    """Delete all but the releases that some host needs, and the `keep` newest others."""
    needed = {*wanted, prefix.linked("current"), prefix.linked("previous"), *_needed_elsewhere(prefix)}
    others = [path for path in own_releases(prefix) if path.name not in needed and not _is_kept(path)]
    whole = [path for path in others if readable(path / "release.json", RELEASE_SHAPE)]
    old = sorted(whole, key=_installed_at, reverse=True)[keep:]
    unused = [path for path in sorted(set(old) - set(users_of(old))) if not obstacle(prefix, prefix.lock(path.name))]
    pruned = []
    for path in unused:
        if not dry_run:
            with prefix.locked(path.name) as lock:
                # A host claims a release before it takes this lock to look whether the release is there.
                if path.name in _needed_elsewhere(prefix):
                    continue
                _delete_release(prefix, path)
                lock.truncate(0)
                lock.write(PRUNED)
        pruned.append(path.name)
    return pruned


def remove_all(prefix: Prefix, work_dir: Path, dry_run: bool, shared: bool = False) -> list[str]:
    """Take this host off one line. The last host to leave takes the releases with it."""
    refuse_a_later_format(prefix)
    made = [path for path in _in_the_prefix(prefix) if _goes(prefix, path)]
    made += _modules_that_go(prefix, made)
    releases = own_releases(prefix)
    refuse_if_used([path for path in made if path in releases or path.name == "develop"], "Nothing was removed.")
    refuse_obstacles(prefix, [prefix.lock(path.name) for path in releases])

    shared = shared or is_shared(prefix)
    holder = [file for file in [prefix.holder()] if shared and is_own(prefix, file)]
    local = _in_the_work_directory(prefix, work_dir)
    if not dry_run:  # first, so that of two hosts that leave at once, one sees that it is the last
        _delete(prefix, [*holder, *local])
        _delete_empty_parents(prefix, [*local, *([work_dir / INCOMING / "*"] if made else [])], work_dir)
    if shared and other_hosts(prefix):
        made = []
    if not dry_run:
        for path in made:
            if path in releases:
                with prefix.locked(path.name):
                    _delete_release(prefix, path)
                _delete(prefix, [prefix.lock(path.name)])
            else:
                _delete(prefix, [path])
        _delete_empty_parents(prefix, [*holder, *made], prefix.root.parent)
    return list(map(str, [*holder, *local, *made]))


def lines_that_stay(prefix: Prefix) -> list[Prefix]:
    """While this host has one, it keeps its packages and its work directory."""
    return list(filter(is_on_this_host, other_lines(prefix)))


def not_ours(prefix: Prefix) -> list[str]:
    """Return what `remove_all` leaves under the names that the collection uses."""
    return [str(path) for path in _in_the_prefix(prefix) if not _goes(prefix, path)]


def _in_the_prefix(prefix: Prefix) -> list[Path]:
    """A pattern without a star would not find a link that leads nowhere."""
    found = (sorted(prefix.path.glob(name)) if "*" in name else [prefix.path / name] for name in _IN_THE_PREFIX)
    paths = [path for paths in found for path in paths if os.path.lexists(path)]
    if other_lines(prefix):  # they run on these Pythons and toolkits too
        paths = [path for path in paths if path.parent not in (prefix.root / "python", prefix.root / "toolkits")]
    return [path for path in paths if path == prefix.module() or not leads_to_chooser(path)]


def _modules_that_go(prefix: Prefix, going: Collection[Path]) -> list[Path]:
    """Return the short names that only this line has, and the chooser if nothing else leads to it."""
    spare = spare_modules(prefix, with_this_line=False)
    staying = set(filter(leads_to_chooser, find(prefix.plain.modulefiles, "*"))) - {*spare, *going}
    return [*spare, *([prefix.chooser] if is_own(prefix, prefix.chooser) and not staying else [])]


def _goes(prefix: Prefix, path: Path) -> bool:
    if path == prefix.path / "develop" and not any(
        (path / name).exists() for name in ("complete.json", "release.json")
    ):
        return False
    return is_own(prefix, path)


def _in_the_work_directory(prefix: Prefix, work_dir: Path) -> list[Path]:
    """Return what deploying and preparing left there. The builder's directories have a mark of their own."""
    links = [prefix.links_in(work_dir) / name for name in PER_HOST]
    serves_another = links[0].exists() and resolved(links[0]).parent != resolved(prefix.releases)
    own_links = [link for link in links if is_own(prefix, link) and not serves_another]
    if prefix.name or lines_that_stay(prefix):
        return own_links
    transfers = [path for path in work_dir.glob(f"{INCOMING}/*") if path.name.isdigit() and path.is_dir()]
    return [*own_links, *transfers, *left_by_preparing(work_dir)]


def _needed_elsewhere(prefix: Prefix) -> set[str]:
    claims = other_hosts(prefix).values() if is_shared(prefix) else []
    return {release for claim in claims for release in (prefix.release_ids() if claim is None else claim)}


def _installed_at(release: Path) -> float:
    with suppress(FileNotFoundError):  # another host is pruning it
        return (release / "release.json").stat().st_mtime
    return 0


def _is_kept(release: Path) -> bool:
    """A link that leads nowhere counts too: a home directory may be mounted only while its user is logged in."""
    return (release / "keep").exists() or any(release.glob(f"{KEPT_FOR}/*"))


def _delete_release(prefix: Prefix, path: Path) -> None:
    """A release that is half deleted must never pass for whole, and must still pass for the collection's."""
    module = [link for link in [prefix.modulefiles / path.name] if is_own(prefix, link)]
    rest = [part for part in path.glob("*") if part.name != "pyvenv.cfg"]
    _delete(prefix, [*module, path / "bin/activate", path / "release.json", *rest, path])


def _delete(prefix: Prefix, paths: Iterable[Path]) -> None:
    for path in filter(os.path.lexists, paths):
        with suppress(FileNotFoundError):  # another host was first
            is_tree = path.is_dir() and not path.is_symlink()
            as_user_or_root(prefix.owner, partial(shutil.rmtree, path) if is_tree else path.unlink)


def _delete_empty_parents(prefix: Prefix, deleted: Iterable[Path], below: Path) -> None:
    for directory in sorted({parent for path in deleted for parent in path.parents if below in parent.parents})[::-1]:
        with suppress(OSError):  # it holds something of the user's
            as_user_or_root(prefix.owner, directory.rmdir)
