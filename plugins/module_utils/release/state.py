# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read a prefix, and say whether its links, modules and state are whole. Nothing here writes."""

from __future__ import annotations

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..stored import StoredError, TooNewError, read_replaceable, read_stored
from ..system import find, read_text, resolved
from .chooser import CHOOSER
from .lines import versions_of
from .model import CLAIM_SHAPE, RECORD_SHAPE, RELEASE_SHAPE, PrefixState, Release
from .ownership import (
    is_copy,
    is_torn,
    lacks_default_module,
    leads_to_chooser,
    names_to_deploy,
    obstacle,
    shared_by_lines,
)
from .prefix import Prefix, module_target

REPAIR = "The build playbook repairs that."
_NO_WAY_BACK = "To get that version, set it and run the build playbook."
_ENVIRONMENTS = ("current", "previous", "develop")


def read_release(path: Path) -> Release | None:
    """Return the description in a release's directory, or raise a StoredError."""
    release: Release | None = _read(path / "release.json", RELEASE_SHAPE)
    return release


def readable(file: Path, shape: object) -> Any:
    """Return what a file holds, or None if it cannot be used. `survey` says why."""
    with suppress(StoredError, OSError):
        return _read(file, shape)
    return None


def made_at(path: Path) -> Path | None:
    """Return the path that is written into a release's scripts. They come after its wheels."""
    lines = re.findall(r"^unset PYTHONHOME\nexport VIRTUAL_ENV=(.+)\n", read_text(path / "bin/activate"), re.MULTILINE)
    with suppress(ValueError, IndexError):
        return Path(shlex.split(lines[-1])[0])
    return None


def has_moved(path: Path) -> bool:
    home = made_at(path)
    return home is not None and resolved(home) != resolved(path)


def named_by(prefix: Prefix, name: str) -> str | None:
    """Return the id behind `current` or `previous`, also where a copy has taken the link's place."""
    copied = readable(prefix.path / name / "release.json", RELEASE_SHAPE) if is_copy(prefix.path / name) else None
    return str(copied["id"]) if copied else prefix.linked(name)


def damage(path: Path) -> str | None:
    """Say why the release at or behind a path cannot be used as it is."""
    if is_copy(path):
        return f"{path} is a copy of a release, and should be a link to it. {REPAIR}"
    if not path.exists():
        return f"{path} leads to {resolved(path)}, which is gone. {REPAIR}"
    try:
        release = read_release(path)
    except StoredError as error:
        return str(error)
    if release and release["method"] != "develop" and release["id"] != resolved(path).name:
        return f"{path}/release.json describes another release, {release['id']}. {REPAIR}"
    if has_moved(path):
        return f"{path} was installed as {made_at(path)}, and does not work where it is now. {REPAIR}"
    lacking = [name for name in ("release.json", "bin/activate", "modulefile") if not read_text(path / name)]
    return f"{path / lacking[0]} is missing or empty. {REPAIR}" if lacking else None


def flaws(prefix: Prefix) -> list[str]:
    """Say what is wrong with the links, modules and state that lead users to the current release.

    There is nothing to say of a host that has never switched.
    """
    current, link = named_by(prefix, "current"), prefix.path / "current"
    if not current and not is_copy(link):
        return []
    found = [damage(link), _state_flaw(prefix.path / "host.json", RECORD_SHAPE)]
    previous = prefix.path / "previous"
    found.append(damage(previous) if is_copy(previous) else None)
    earlier = prefix.linked("previous") if previous.exists() and not damage(previous) else None
    for name in filter(None, ("current", current, earlier)):
        module = prefix.modulefiles / name
        if module == prefix.module() and leads_to_chooser(module):
            continue
        if not module.is_symlink() or os.readlink(module) != module_target(name):
            found.append(obstacle(prefix, module) or f"The module {module} is missing, or is not a link. {REPAIR}")
    found += _short_name_flaws(prefix, current)
    if lacks_default_module(prefix):
        found.append(f"{prefix.modulerc} is missing or cut short. {REPAIR}")
    if prefix.own_links():
        found.append(_claim_flaw(prefix, {current, earlier}))
    return list(filter(None, found))


def survey(prefix: Prefix) -> PrefixState:
    """As far as this user can see. A deploy looks again before it writes."""
    state = PrefixState(current=None, damage={}, flaws=[], obstacles={})
    with suppress(PermissionError):
        of_conda = find(prefix.root, "python/conda-*[0-9]", "toolkits/cuda-*-????????")
        paths = [(name, prefix.path / name) for name in (*names_to_deploy(switch=True, shared=True), "develop")]
        paths += [(f"{path.parent.name}/{path.name}", path) for path in of_conda]
        for name, path in (*paths, *((".", path) for path in shared_by_lines(prefix))):
            if text := obstacle(prefix, path):
                state["obstacles"][name] = text
        for name in _ENVIRONMENTS:
            path = prefix.path / name
            if (path.exists() or prefix.linked(name)) and (text := state["obstacles"].get(name) or damage(path)):
                state["damage"][name] = text.replace(REPAIR, _NO_WAY_BACK) if name == "previous" else text
        try:
            refuse_a_later_format(prefix)
        except TooNewError as error:
            state["obstacles"].pop("host.json", None)
            state["obstacles"]["."] = str(error)
        state["current"], state["flaws"] = named_by(prefix, "current"), flaws(prefix)
    return state


def refuse_a_later_format(prefix: Prefix) -> None:
    """A later version of the collection may keep this host's state in ways that this one would break."""
    for file in (*(prefix.path / name / "release.json" for name in _ENVIRONMENTS), prefix.path / "host.json"):
        if file.is_file():
            read_replaceable(file, object)


def _read(file: Path, shape: object) -> Any:
    """Reading a pipe that somebody gave this name would never end."""
    return read_stored(file, shape, REPAIR) if file.is_file() else None


def _short_name_flaws(prefix: Prefix, current: str | None) -> list[str]:
    """A prefix that the collection's first release wrote has none of these, and gets them with its next switch."""
    modulefiles, chooser = prefix.plain.modulefiles, prefix.chooser
    if not (prefix.name or chooser.exists() or any(map(leads_to_chooser, find(modulefiles, "*")))):
        return []
    found = (
        [f"{chooser} is missing or cut short. {REPAIR}"] if not chooser.exists() or is_torn(chooser, CHOOSER) else []
    )
    found += filter(None, [obstacle(prefix, chooser)])
    links = [modulefiles / version for version in versions_of(current)] if current else []
    lacking = [link for link in links if not os.path.lexists(link)]  # a site may have its own in their place
    lacking += [prefix.module()] if prefix.name and not leads_to_chooser(prefix.module()) else []
    return found + [
        obstacle(prefix, link) or f"The module {link} is missing, or is not a link. {REPAIR}" for link in lacking
    ]


def _state_flaw(file: Path, shape: object) -> str | None:
    try:
        return None if _read(file, shape) else f"{file} is missing. {REPAIR}"
    except StoredError as error:
        return str(error)


def _claim_flaw(prefix: Prefix, linked: set[str | None]) -> str | None:
    """An empty file is how the collection's first release named a host, and keeps every release."""
    file = prefix.holder()
    if file.is_file() and not file.stat().st_size:
        return None
    claim = readable(file, CLAIM_SHAPE)
    if claim and not linked <= {None, *claim["releases"]}:
        return f"{file} does not name this host's releases, so another host could prune them. {REPAIR}"
    return _state_flaw(file, CLAIM_SHAPE)
