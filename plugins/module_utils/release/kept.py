# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Tell of the other releases that a host keeps and cannot use. They do not fail a host whose current one works."""

from __future__ import annotations

from pathlib import Path
from typing import Callable, Iterator

from .model import Release
from .ownership import own_releases
from .prefix import Prefix
from .state import REPAIR, damage, read_release
from .verification import Check, warning


def check_kept(prefix: Prefix, current: Path, load: Callable[[Path, Release], list[Check]] | None) -> Iterator[Check]:
    """`load` imports a release. Without it only the release's own files are read."""
    previous = prefix.linked("previous")
    for path in own_releases(prefix):
        if path.name == current.name or not (path.name == previous or (path / "release.json").exists()):
            continue
        fault = (damage(path) or "").replace(REPAIR, "")
        release = None if fault else read_release(path)
        # On a shared prefix the rest may be for other kinds of host.
        if release and load and (path.name == previous or not prefix.own_links()):
            fault = "; ".join(f"{one['name']}: {one['detail']}" for one in load(path, release) if not one["ok"])
        if fault:
            loss = "A rollback would fail" if path.name == previous else "Whoever still uses it is affected"
            remedy = f"Delete {path} when no job uses it. The build playbook installs it again if it is planned"
            yield warning(f"kept release {path.name}", f"{fault.rstrip('. ')}. {loss}. {remedy}")
