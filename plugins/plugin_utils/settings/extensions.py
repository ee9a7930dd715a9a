# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read torchyard_extensions: the names of shipped recipes, and users' own fields of a recipe."""

from __future__ import annotations

import ast
import re
import shlex
from functools import partial
from typing import Any, Callable, Iterator, Mapping, get_args

from ...module_utils.release.model import CORE
from .. import pypa
from ..model.settings import Backend, Method
from ..model.stored import DEPENDENCIES
from ..planner.revisions import fault_of_condition, shipped_extensions
from ..planner.targets import bare
from ..spelling import suggestion
from . import files, site, software, values
from .values import SettingError

_NAME = re.compile(r"[A-Za-z0-9](?:[\w.-]{0,62}[A-Za-z0-9])?", re.ASCII)
_PINNED = re.compile(r"([^=]+)==([^=]+)")
_SOURCES = ("repo", "path", "sdist")
_CHOICES = {"backend": get_args(Backend), "method": get_args(Method)}
_IN_EVERY_RELEASE = (*CORE, "torchvision", "pytorch")


def read(value: object) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for typed, fields in _entries(value):
        name = _name(typed)
        if name in _IN_EVERY_RELEASE:
            raise SettingError(f"names {typed}, but every release holds torch and torchvision. Take it out.")
        if name == DEPENDENCIES:
            raise SettingError(
                f"names {typed}, which is the wheelhouse's name for the run-time packages. Choose another name."
            )
        recipe = _recipe(name, fields)
        if found.setdefault(name, recipe) != recipe:
            raise SettingError(f"names {name} twice, with different fields. Keep one.")
    return dict(sorted(found.items()))


def _entries(value: object) -> Iterator[tuple[str, object]]:
    """Yield each name with its fields. A list can mix names and mappings."""
    for item in values.items(value):
        if isinstance(item, Mapping) or (isinstance(item, str) and item.strip().startswith("{")):
            yield from values.mapping(item).items()
            continue
        for word in [] if values.is_unset(item) else values.words(re.sub(r"\s*==\s*", "==", str(item))):
            pinned = _PINNED.fullmatch(word)
            yield (pinned[1], {"version": pinned[2]}) if pinned else (word, None)


def _name(value: object) -> str:
    typed = values.text(value)
    if not _NAME.fullmatch(typed):
        raise SettingError(
            f"holds {typed!r}, which is not a package name. Write it like flash-attn or torchaudio==2.8.0."
        )
    return pypa.canonicalize_name(typed)


def _recipe(name: str, given: object) -> dict[str, Any]:
    if not (values.is_unset(given) or isinstance(given, Mapping) or re.match(r"\s*(\{|\w+=)", str(given))):
        raise SettingError(f'gives {name} no mapping. Write {name}: {{}}, or {name}: {{version: "1.0"}}.')
    recipe = {} if values.is_unset(given) else _fields(name, given, {**FIELDS, "when": values.items})
    if "when" in recipe:
        recipe["when"] = [_fields(name, row, {**FIELDS, "if": _conditions}) for row in recipe["when"]]
    rows, shipped = [recipe, *recipe.get("when", ())], shipped_extensions()
    if len(sources := {source for row in rows for source in _SOURCES if source in row}) > 1:
        raise SettingError(f"gives {name} more than one source: {', '.join(sorted(sources))}. Keep one.")
    if sources - {"repo"} and any("ref" in row for row in rows):
        raise SettingError(f"gives {name} a ref, which only a repo has. Take it out.")
    if name not in shipped and not sources:
        raise SettingError(
            f"names {name}, which has no recipe.{suggestion(name, shipped)} The recipes are: {', '.join(shipped)}. "
            "For another package, give its repo, path or sdist, and its module; see docs/extensions.md."
        )
    if name not in shipped and "module" not in recipe:
        raise SettingError(f"gives {name} no module. Add the name that Python imports, as in module: my_ops.")
    return recipe


def _fields(name: str, given: object, readers: Mapping[str, Callable[[object], Any]]) -> dict[str, Any]:
    try:
        members = values.mapping(given)
    except SettingError as error:
        raise SettingError(f"gives {name} a value that {error}") from None
    found = {}
    for field, member in members.items():
        if field not in readers:
            hint = suggestion(field, readers) or " See docs/extensions.md."
            raise SettingError(f"gives {name} the unknown field {field}.{hint}")
        try:
            if not values.is_unset(member):
                found[field] = readers[field](member)
        except SettingError as error:
            raise SettingError(f"has a `{field}` for {name} that {error}") from None
    return found


def _conditions(value: object) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, wanted in values.mapping(value).items():
        if fault := fault_of_condition(name, wanted):
            raise SettingError(fault)
        if name in _CHOICES:  # a misspelt one would never hold
            found[name] = [values.choice(word, _CHOICES[name]) for word in values.words(wanted)]
        elif isinstance(wanted, (list, tuple)):
            found[name] = values.words(wanted)
        else:
            found[name] = wanted if isinstance(wanted, bool) else values.text(wanted)
    return found


def _version(value: object) -> str:
    if isinstance(value, float):
        raise SettingError(software.not_as_typed(value))
    typed = values.text(value)
    try:
        return typed if typed == "{torch}" else pypa.Version(typed).public
    except pypa.InvalidVersion:
        raise SettingError(f'is {typed!r}, which is not a version. Write it like "1.2.0".') from None


def _ref(value: object) -> str:
    ref = software.ref(value)
    if isinstance(ref, int):
        raise SettingError(software.not_as_typed(ref))
    return ref


def _module(value: object) -> str:
    typed = values.text(value)
    if not all(part.isidentifier() for part in typed.split(".")):
        raise SettingError(f"is {typed!r}, which Python cannot import. Write it like my_ops.")
    return typed


def _after(value: object) -> list[str]:
    return ["vision" if name == "torchvision" else name for name in map(_name, values.words(value))]


def _variable(value: object) -> str:
    return next(iter(values.environment({values.text(value): ""})))


def _variables(value: object) -> dict[str, str]:
    for name, member in values.environment(value).items():
        if isinstance(member, float):
            raise SettingError(f"has a value for {name} that {software.not_as_typed(member)}")
    return software.variables(value)


def _commands(value: object) -> list[list[str]]:
    try:
        return [
            list(map(values.text, item)) if isinstance(item, (list, tuple)) else shlex.split(values.text(item))
            for item in values.items(value)
        ]
    except ValueError:
        raise SettingError(
            "is not a list of Python's arguments. Write it like [[tools/generate.py, --fast]]."
        ) from None


def _check(value: object) -> str:
    if not isinstance(value, str):
        raise SettingError(f"must be Python, not a {type(value).__name__}. Write it under `check: |`.")
    try:
        defined = [node.name for node in ast.parse(value).body if isinstance(node, ast.FunctionDef)]
    except (SyntaxError, ValueError) as error:
        raise SettingError(f"is not valid Python: {error}. Write it under `check: |`, which keeps its lines.") from None
    if not any(name == "loaded" or name.startswith("check_") for name in defined):
        raise SettingError("would check nothing. Define a function such as check_sum(device) in it.")
    return str(value)


def _libraries(value: object) -> str:
    typed = values.text(value)
    parts = (part for pattern in typed.split() for part in pattern.split("/"))
    if any(part in ("", "..") or ("**" in part and part != "**") for part in parts):
        raise SettingError(f"is {typed!r}, which is not a pattern for files in a wheel. Write it like my_ops/_C*.so.")
    return typed


def _memory(value: object) -> int:
    if (megabytes := values.whole_number(value)) < 100:
        raise SettingError(f"is {megabytes}. Give megabytes, such as 4096.")
    return megabytes


# The fields of Recipe, but for those that serve only torch's own build.
FIELDS: dict[str, Callable[[object], Any]] = {
    "module": _module,
    "distribution": _name,
    "version": _version,
    "path": site.host_path,
    "sdist": _name,
    "repo": software.repo,
    "ref": _ref,
    "patches": files.patches,
    "refusal": values.text,
    "archs": lambda value: list(map(bare, software.archs(value))),
    "narrows_gencode": values.switch,
    "raises_cxx_standard": values.switch,
    "release_env": _variables,
    "after": _after,
    "tools": software.requirements,
    "requirements": software.requirements,
    "system_packages": software.packages,
    "prepare": _commands,
    "frontend": partial(values.choice, choices=("setup_py", "build")),
    "env": _variables,
    "cxx_flags": lambda value: [flag for item in values.items(value) for flag in values.text(item).split()],
    "version_variable": _variable,
    "uses_cmake": values.switch,
    "uses_hipcc": values.switch,
    "memory_per_job_mb": _memory,
    "cpu_hours": values.number,
    "gpu_libraries": _libraries,
    "check": _check,
    "cxx_standard": lambda value: int(values.choice(value, ("14", "17", "20", "23"))),
}
