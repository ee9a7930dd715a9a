# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the data that can be revised: recipes, toolkit layouts, defaults, and the fixes to a release's files.

Such a file has values, then rows under `when`, then rows under `revisions`. A row holds if all of its `if` does. It
then adds to the mappings before it, and replaces any other value. The rows under `revisions` are numbered from 1, say
what each `fixes`, and hold only for a site that has taken them.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, Iterable, Mapping, NamedTuple

from ...module_utils.release.model import CORE
from .. import pypa
from ..model.plan import Revisions
from ..model.stored import Records
from ..spelling import suggestion
from .catalogue import DATA, load_yaml
from .findings import RefusedError

# What `if` can ask. A version is compared with a range such as ">=2.8,<2.10", and anything else with a value or a list.
_VERSIONS = ("torch", "version", "rocm", "cuda", "cudnn", "python", "gcc", "capability")
_VALUES = ("backend", "method", "origin", "builds_torch", "torch_from", "source", "therock", "derivative", "wsl")
_OF_A_RECIPE = ("machine", "blas", "cusparselt", "aotriton")  # see recipe_facts.py
_CONDITIONS = (*_VERSIONS, *_VALUES, *_OF_A_RECIPE, "risky_override")

Row = Mapping[str, Any]


class Revisable(NamedTuple):
    values: Row
    when: list[Row]
    revisions: list[Row]


@lru_cache(maxsize=None)
def revisable_files() -> dict[str, Revisable]:
    paths = [DATA / f"{name}.yml" for name in ("defaults", "toolkits", "release", "extension")]
    files = {}
    for path in [*paths, *sorted(DATA.glob("projects/*.yml"))]:
        values = load_yaml(path)
        when, revisions = values.pop("when", []), values.pop("revisions", [])
        for name, wanted in (item for row in [*when, *revisions] for item in row.get("if", {}).items()):
            if fault := fault_of_condition(name, wanted):
                raise RefusedError(f"{path} {fault}")
        if not all("fixes" in row for row in revisions):
            raise RefusedError(f"{path} has a revision that does not say what it fixes. Add a sentence under `fixes`.")
        files[str(path.relative_to(DATA).with_suffix(""))] = Revisable(values, when, revisions)
    return files


def shipped_extensions() -> list[str]:
    return sorted(path.stem for path in DATA.glob("projects/*.yml") if path.stem not in CORE)


def newest_revisions() -> Revisions:
    return {name: len(file.revisions) for name, file in revisable_files().items() if file.revisions}


def site_revisions(records: Records, update: bool) -> Revisions:
    """Return what a new plan gets: as with a commit, what the wheelhouse has recorded, unless it is new."""
    newest = newest_revisions()
    for name, number in records["revisions"].items():
        if name in revisable_files() and number > newest.get(name, 0):
            raise RefusedError(
                f"The wheelhouse has revision {number} of {name}, from a newer torchyard.gpu. Upgrade the collection."
            )
    is_new = not (records["stacks"] or records["commits"] or records["builds"] or records["leases"])
    return newest if update or is_new else records["revisions"]


class Edition:
    """The data as a site with these revisions sees it. It notes which revisions a plan uses, and which it misses."""

    def __init__(self, taken: Revisions) -> None:
        self.taken = taken
        self.used: Revisions = {}
        self.waiting: list[str] = []

    def read(self, name: str, facts: Mapping[str, object]) -> dict[str, Any]:
        file = revisable_files()[name]
        rows = [file.values, *(row for row in file.when if holds(row, facts))]
        for number, row in enumerate(file.revisions, start=1):
            if not holds(row, facts):
                continue
            if number <= self.taken.get(name, 0):
                rows.append(row)
                self.used[name] = max(number, self.used.get(name, 0))
            elif row["fixes"] not in self.waiting:
                self.waiting.append(row["fixes"])
        return layered(rows)


def layered(rows: Iterable[Row]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field, value in (item for row in rows for item in row.items() if item[0] not in ("if", "fixes", "when")):
        values[field] = {**values.get(field, {}), **value} if isinstance(value, dict) else value
    return values


def with_names(text: object, names: Mapping[str, str]) -> str:
    """Fill in the placeholders. Other braces, as in a shell's ${NAME}, stay."""
    return re.sub(r"\{(\w+)\}", lambda found: names.get(found[1], found[0]), str(text))


def fault_of_condition(name: str, wanted: object) -> str | None:
    if name not in _CONDITIONS:
        return f"has the unknown condition {name}.{suggestion(name, _CONDITIONS)} Correct it."
    try:
        pypa.SpecifierSet(str(wanted) if name in _VERSIONS else "")
    except pypa.InvalidSpecifier:
        return f'has {wanted} for {name}, which is not a range. Write it like ">=2.8".'
    return None


def holds(row: Row, facts: Mapping[str, object]) -> bool:
    return all(
        _in_range(facts.get(name), wanted)
        if name in _VERSIONS
        else facts.get(name) in (wanted if isinstance(wanted, list) else [wanted])
        for name, wanted in row.get("if", {}).items()
    )


@lru_cache(maxsize=None)
def _in_range(version: str | None, wanted: str) -> bool:
    return version is not None and pypa.SpecifierSet(wanted).contains(version, prereleases=True)
