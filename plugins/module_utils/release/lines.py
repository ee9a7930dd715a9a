# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The lines of releases in a prefix, and the modules that they call for. Nothing here writes."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Iterable

from ..system import find
from .ownership import is_own, leads_to_chooser, own_releases, was_used
from .prefix import PER_HOST, RELEASE_ID, Prefix, is_name


def other_lines(prefix: Prefix) -> list[Prefix]:
    """Return those that any host has used: the plain one first, then by name."""
    names = sorted(path.name for path in find(prefix.named, "*") if is_name(path.name))
    return [line for line in map(prefix.line, [None, *names]) if line.name != prefix.name and was_used(line)]


def is_on_this_host(line: Prefix) -> bool:
    """A line that has never switched does not show whether it is shared, unless some host has claimed it."""
    if any((line.path / name).exists() for name in PER_HOST) or line.linked("current") or line.holder().exists():
        return True
    claimed = any(is_own(line, file) for file in find(line.holders, "*"))
    return not line.own_links() and not claimed and bool(own_releases(line))


def versions_of(release: str) -> list[str]:
    """Return 2, 2.8 and 2.8.0. Without a module of that very name, `module` would pick any id that starts so."""
    parts = release.partition("-")[0].split(".")
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]


def short_names(lines: Iterable[Prefix]) -> set[str]:
    """Return the names and versions under which these lines' releases can be loaded."""
    names: set[str] = set()
    for line in lines:
        offered = [link.name for link in find(line.modulefiles, "*") if is_own(line, link)]
        names.update(version for name in filter(RELEASE_ID.fullmatch, offered) for version in versions_of(name))
        names.update([line.name] if line.name and os.path.lexists(line.modulefiles / "current") else [])
    return names


def spare_modules(prefix: Prefix, with_this_line: bool = True) -> list[Path]:
    """Return the short names that no release has any more."""
    # The links are listed first: another host offers a release before it links that release's versions.
    links = [link for link in find(prefix.plain.modulefiles, "*") if leads_to_chooser(link) and link.name != "current"]
    wanted = short_names([*other_lines(prefix), *([prefix] if with_this_line else [])])
    return [link for link in links if link.name not in wanted]
