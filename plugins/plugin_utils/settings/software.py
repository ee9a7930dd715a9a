# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the settings that say what is built: versions, targets, sources and build options."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Iterator

from ...module_utils.gpu.names import arch_of_model
from .. import pypa
from ..model.settings import Compiler
from ..planner import catalogue
from ..planner.versions import numbers, series
from ..spelling import suggestion
from .site import whole_login
from .values import SettingError, environment, items, text, words

_VERSION = re.compile(r"(\d{1,3})\.(\d{1,3})(?:\.(\d{1,3}))?(?:\.\d{1,4})?(?:-\d+)?(?:\+[\w.]+)?", re.ASCII)
_GFX = re.compile(r"(gfx([1-9]\d?)\d[0-9a-f])((?::(?:xnack|sramecc)[+-])*)", re.ASCII)
_CAPABILITY = re.compile(r"(?:sm_?|compute_)?([1-9]\d?)\.?(\d)([af]?)(\+ptx)?", re.ASCII)
_LONGEST_NAME = 8  # words
_TWO_PART_VERSIONS = ("cuda", "python")

_PLANNED_VARIABLES = {
    "PYTORCH_ROCM_ARCH": "torchyard_archs",
    "TORCH_CUDA_ARCH_LIST": "torchyard_archs",
    "USE_ROCM": "torchyard_backend",
    "USE_CUDA": "torchyard_backend",
    "PYTORCH_BUILD_VERSION": "torchyard_torch_version and torchyard_build_label",
    "PYTORCH_BUILD_NUMBER": "torchyard_build_label",
    "PYTORCH_VERSION": "torchyard_torch_version",
    "BUILD_VERSION": "torchyard_vision_version and torchyard_build_label",
    "CC": "torchyard_compiler",
    "CXX": "torchyard_compiler",
    "ROCM_PATH": "torchyard_toolkit",
    "CUDA_HOME": "torchyard_toolkit",
}


def version(value: object, component: str) -> str | None:
    typed = text(value).lower()
    if typed == "auto":
        return None
    found = _VERSION.fullmatch(re.sub(rf"^(?:v|{component}[ -]?)", "", typed))
    if not found:
        example = catalogue.newest_of(component, typed) or catalogue.RELEASES[component][-1]
        raise SettingError(f'is {typed!r}, which is not a version. Write it like "{example}".')
    parts = found.groups()[: 2 if component in _TWO_PART_VERSIONS else 3]
    read = ".".join(str(int(part)) for part in parts if part is not None)
    return _undo_lost_zero(read, component) if isinstance(value, float) else read


def _undo_lost_zero(read: str, component: str) -> str:
    """YAML and INI turn an unquoted 3.10 into the number 3.1."""
    longer = series(read + "0")
    if longer == read or not catalogue.knows_series(component, longer):
        return read
    if catalogue.knows_series(component, read):
        raise SettingError(
            f'is the number {read}, which can mean {read} or {longer}. Quote it: "{read}" or "{longer}". '
            f"INI drops quotes, so there write v{read} or v{longer}."
        )
    return longer


def archs(value: object) -> list[str]:
    lines = [" ".join(item.split()) if isinstance(item, str) else item for item in items(value)]
    phrases = [phrase for line in lines for phrase in re.split(r"[,;]", text(line).lower())]
    typed = {word for phrase in phrases for word in _with_models_replaced(phrase)}
    found = [] if typed == {"auto"} else sorted({_arch(word) for word in sorted(typed)})
    if len({arch.startswith("gfx") for arch in found}) > 1:
        raise SettingError("mixes AMD and NVIDIA targets. One build has one backend: set the targets per group.")
    return found


def _with_models_replaced(phrase: str) -> Iterator[str]:
    """Spaces part targets, and also the words of one name, so the longest run of words that names a card counts."""
    rest = [word for part in phrase.split() if (word := part.strip("'\""))]
    while rest:
        runs = ((end, arch_of_model(" ".join(rest[:end]))) for end in range(min(len(rest), _LONGEST_NAME), 0, -1))
        end, arch = next(((end, arch) for end, arch in runs if arch), (1, rest[0]))
        if not (_GFX.fullmatch(arch) or _CAPABILITY.fullmatch(arch)):
            yield " ".join(rest)  # the message is to show an unknown name whole
            return
        yield arch
        del rest[:end]


def _arch(word: str) -> str:
    """Targets one generation past the data pass, as hardware arrives before a new release of this collection."""
    gfx, capability = _GFX.fullmatch(word), _CAPABILITY.fullmatch(word)
    if gfx:
        newest = max(int(known[3:], 16) for known in catalogue.GFX)
        if gfx[1] in catalogue.GFX or newest < int(gfx[1][3:], 16) < newest + 0x200:
            return word
    elif capability:
        name = f"{capability[1]}.{capability[2]}"
        latest = max(map(numbers, catalogue.CAPABILITIES))
        if name in catalogue.CAPABILITIES or latest < numbers(name) < (latest[0] + 3,):
            return name + capability[3] + (capability[4] or "").upper()
    raise SettingError(
        f"holds {word!r}, which is not a GPU target. Write AMD's like gfx90a and NVIDIA's like 8.0, or name a card "
        "from docs/cards.md, or leave the setting out to have them "
        f"detected.{suggestion(word, [*catalogue.GFX, *catalogue.CAPABILITIES])}"
    )


def repo(value: object) -> str:
    typed = text(value)
    if typed.startswith("-") or re.match(r"\w+::", typed):
        raise SettingError("must not start with '-' or name a git remote helper. Give a git URL.")
    if not re.fullmatch(r"[a-zA-Z][\w+.-]*://\S+|[\w.@-]+:\S+|/.+", typed):
        raise SettingError("is not a git URL. Write it like https://example.org/pytorch.git, or as an absolute path.")
    return whole_login(typed)


def not_as_typed(number: object) -> str:
    return (
        f"reached Ansible as the number {number}, which may not be what you typed: 0123456 becomes 42798, "
        "and 2.10 becomes 2.1. Quote it; on a host's line of an INI file twice, as in '\"2.10\"'."
    )


def ref(value: object) -> str | int:
    """A whole number stays one, for the reader to look up."""
    if isinstance(value, float):
        raise SettingError(not_as_typed(value))
    typed = text(value)
    if re.search(r"^[-+/]|[\s~^:?*\[\\]|\.\.|@\{|//|[/.]$", typed):
        raise SettingError(f"is {typed!r}, which git does not accept. Give a tag, a branch or a commit.")
    return value if isinstance(value, int) else typed


def compiler(value: object) -> Compiler | None:
    typed = text(value).lower()
    if typed == "auto":
        return None
    found = re.fullmatch(r"(gcc|g\+\+|clang(?:\+\+)?)(?:[ _@-]*([1-9]\d?)(?:\.\d+)*)?", typed, re.ASCII)
    if not found:
        raise SettingError(f"is {typed!r}. Write it like gcc-11 or clang-19.")
    return {"family": "gcc" if typed.startswith("g") else "clang", "major": int(found[2]) if found[2] else None}


def build_env(value: object) -> dict[str, str]:
    for name in filter(_PLANNED_VARIABLES.__contains__, environment(value)):
        raise SettingError(f"sets {name}, which the plan decides. Use {_PLANNED_VARIABLES[name]} instead.")
    return variables(value)


def variables(value: object) -> dict[str, str]:
    found = {}
    for name, member in environment(value).items():
        try:
            found[name] = "" if member is None else text(int(member) if isinstance(member, bool) else member)
        except SettingError as error:
            raise SettingError(f"has a value for {name} that {error}") from None
    if not re.fullmatch(r"[1-9]\d{0,4}", found.get("MAX_JOBS", "1"), re.ASCII):
        raise SettingError("needs a whole number from 1 up for MAX_JOBS.")
    return found


def requirements(value: object) -> list[str]:
    # A comma before a comparison belongs to the requirement, as in "cmake>=3.18,<4".
    found = [part.strip() for item in items(value) for part in re.split(r",(?!\s*[<>=!~])", text(item))]
    for requirement in found:
        if not re.match(r"[A-Za-z0-9]", requirement):
            raise SettingError(
                f"holds {requirement!r}, which is not a pip requirement. Write it like mkl-static==2025.1."
            )
    return found


def packages(value: object) -> list[str]:
    found = words(value)
    for name in found:
        if not re.fullmatch(r"[A-Za-z0-9][\w.+:~=*-]*", name, re.ASCII):
            raise SettingError(f"holds {name!r}, which is not a package name. Write it like libnuma-dev.")
    return found


def blas_packages(value: object) -> list[str] | str:
    keyword = value.strip().lower() if isinstance(value, str) else None
    return "auto" if keyword == "auto" else [] if keyword == "none" else packages(value)


def image(value: object) -> str:
    typed = text(value)
    if re.search("@(?!sha256:)", typed):  # not quoted, since it may hold a password
        raise SettingError(
            "may have an @ only before sha256:. If it holds a login, log the engine in on the host instead."
        )
    name = r"[a-z0-9][a-z0-9._-]*"
    if not re.fullmatch(
        rf"(?:[A-Za-z0-9][\w.-]*(?::\d+)?/)?{name}(?:/{name})*(?::\w[\w.-]*)?(?:@sha256:[0-9a-f]{{64}})?",
        typed,
        re.ASCII,
    ):
        raise SettingError(f"is {typed!r}, which is not the name of an image. Write it like rocm/pytorch:latest.")
    return typed


def label(value: object) -> str:
    """Return the label as pip normalises it, so that the wheel's name is the planned one."""
    typed = text(value).lower()
    with suppress(pypa.InvalidVersion):
        if typed.isascii() and not re.search(r"[^._-]{41}", typed):  # it becomes part of a file name
            return str(pypa.Version(f"0+{typed}").local)
    raise SettingError("becomes part of a version. Use letters and digits, with single dots between them.")
