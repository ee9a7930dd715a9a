# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The compatibility data in data/, typed, with its look-ups."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Mapping, NamedTuple, Sequence, TypeVar

import yaml

from ..model.settings import Backend
from .versions import above, agrees, below, numbers, series, shortened


def load_yaml(path: Path) -> Any:
    return yaml.load(path.read_text(encoding="utf-8"), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@dataclass(frozen=True)
class TorchRow:
    """Outside a min or max a version is known to fail; inside, it is confirmed only where it is listed."""

    releases: dict[str, str]  # torch release: its torchvision
    python: dict[str, str]  # min, max, default; experimental
    gcc: dict[str, int]  # min; advised (an older one is unconfirmed), max, preferred
    # min, upstream (series it was built with); max, upstream_fails_from, fork (AMD's, if it has a known branch)
    rocm: dict[str, Any]
    cuda: dict[str, Any]  # min, upstream (CUDA it was built with: the cuDNN used); max
    cudnn: dict[str, str]  # min; max
    cmake_patches: bool = False
    triton: str | None = None
    official_wheels: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RocmRow:
    """Holds from its first release until the next row. A system or target in neither of its lists is known to fail."""

    releases: list[str]
    systems: list[str]
    archs: list[str]
    unconfirmed_systems: list[str] = field(default_factory=list)
    unconfirmed_archs: list[str] = field(default_factory=list)
    therock: bool = False


@dataclass(frozen=True)
class CudaRow:
    releases: list[str]
    driver: str  # the oldest that runs it, by minor-version compatibility
    max_gcc: int
    cudnn: str  # where torch names none


@dataclass(frozen=True)
class CondaOffer:
    oldest_cuda: str
    confirmed_cuda: list[str]  # for these, the packages in toolkits.yml were seen to resolve
    oldest_glibc: str  # on which they run
    cudnn: dict[str, str]  # from a CUDA on
    gcc: dict[str, Any]  # as for a system


@dataclass(frozen=True)
class Capability:
    min: str
    max: str | None = None
    last_cudnn: str | None = None


@dataclass(frozen=True)
class Lineage:
    """Distributions whose releases of one number take the same packages."""

    family: Literal["apt", "yum"]
    titles: dict[str, str]  # by the ID in os-release
    vendor_name: str | None = None  # in AMD's and NVIDIA's addresses, if it is not that ID


@dataclass(frozen=True)
class SystemRow:
    python: str
    glibc: str
    gcc: dict[str, Any]  # default, packaged
    clang: dict[str, Any] | None = None  # None where only one unversioned package exists
    codename: str | None = None
    cuda: dict[str, str] | None = None  # min: the oldest toolkit in NVIDIA's repository; None: no repository known
    own_rocm: str | None = None  # the distribution's packages, which lack libraries that torch needs
    newest_torch: str | None = None  # its glibc is too old for the wheels that later releases depend on
    own_rocm_archs: list[str] = field(default_factory=list)  # if its rocBLAS is known to have others than AMD's


@dataclass(frozen=True)
class Rolling:
    """A system without releases, which only torchyard_inside can name."""

    base: str  # the release whose names and paths apply
    row: SystemRow
    for_rocm: dict[str, Any]  # the settings that it gets where the user's say nothing


@dataclass(frozen=True)
class Derivative:
    """A distribution that is made from Ubuntu, as far as torchyard_os needs it. A real host describes itself."""

    title: str
    spellings: list[str]
    releases: dict[str, str] | None = None  # by its major version, the Ubuntu; None if it has Ubuntu's numbers


@dataclass(frozen=True)
class Limits:
    """data/limits.yml explains the fields."""

    capability_since: dict[str, str]
    capability_stand_ins: dict[str, str]
    composable_kernel: dict[str, Any]
    newest_cuda: dict[str, str]
    newest_gcc: dict[str, int]
    oldest_rocm_for_torch: dict[str, str]
    oldest_cuda_for_glibc: dict[str, str]
    oldest_rocm: dict[str, str]
    oldest_kernel: dict[str, dict[str, str]]
    hangs_under_override: list[str]
    computes_wrongly: dict[str, dict[str, Any]]
    first_release: dict[str, Any]


@dataclass(frozen=True)
class StackRow:
    about: str
    python: str
    systems: list[str]  # tests plan the stack on each of these, for each example target
    example_archs: list[str] = field(default_factory=list)
    cudnn: str | None = None


class Pair(NamedTuple):
    """The two versions that everything else in a stack follows from."""

    backend: Backend
    toolkit: str | None
    torch: str

    @property
    def name(self) -> str:
        return f"{self.backend}{self.toolkit or ''}-torch{self.torch}"


DATA = Path(__file__).parent / "data"
_GPUS = load_yaml(DATA / "gpus.yml")
_SYSTEMS = load_yaml(DATA / "systems.yml")
_STACK_NAME = re.compile(r"(?:cpu|rocm(\d+\.\d+\.\d+)|cuda(\d+\.\d+))-torch(\d+\.\d+\.\d+)", re.ASCII)

TORCH = [TorchRow(**row) for row in load_yaml(DATA / "torch.yml")]
ROCM = [RocmRow(**row) for row in load_yaml(DATA / "rocm.yml")]
CUDA = [CudaRow(**row) for row in load_yaml(DATA / "cuda.yml")]
CONDA = CondaOffer(**load_yaml(DATA / "conda.yml"))
SYSTEMS = {name: SystemRow(**row) for name, row in _SYSTEMS["releases"].items()}
ROLLING = {name: Rolling(**{**one, "row": SystemRow(**one["row"])}) for name, one in _SYSTEMS["rolling"].items()}
LINEAGES = {name: Lineage(**row) for name, row in _SYSTEMS["lineages"].items()}
DERIVATIVES = {name: Derivative(**row) for name, row in _SYSTEMS["derivatives"].items()}
AUTO_INSIDE: list[str] = _SYSTEMS["inside"]
INTERIM: dict[str, dict[str, str]] = _SYSTEMS["interim"]
LIMITS = Limits(**load_yaml(DATA / "limits.yml"))
VENDOR_MACHINES: dict[str, str] = _SYSTEMS["vendor_machines"]
STACKS = {name: StackRow(**row) for name, row in load_yaml(DATA / "stacks.yml").items()}
CAPABILITIES = {name: Capability(**row) for name, row in _GPUS["capabilities"].items()}
GFX: list[str] = sorted({arch for row in ROCM for arch in row.archs + row.unconfirmed_archs} | {*_GPUS["other_gfx"]})

VISION_OF = {torch: vision for row in TORCH for torch, vision in row.releases.items()}


def cudnn_releases(newest_torch: str) -> list[str]:
    """Return those that torch was built with up to that release, oldest first."""
    rows = (row for row in TORCH if not above(next(iter(row.releases)), newest_torch))
    return sorted({cudnn for row in rows for cudnn in row.cuda["upstream"].values()}, key=numbers)


RELEASES: dict[str, list[str]] = {
    "torch": list(VISION_OF),
    "vision": list(dict.fromkeys(VISION_OF.values())),
    "rocm": [release for row in ROCM for release in row.releases],
    "cuda": [release for row in CUDA for release in row.releases],
    "cudnn": cudnn_releases(list(VISION_OF)[-1]),
    "python": [f"3.{minor}" for minor in range(6, numbers(TORCH[-1].python["max"])[1] + 1)],
}

_Row = TypeVar("_Row", TorchRow, RocmRow, CudaRow)
_Limit = TypeVar("_Limit")
# From these on, torchvision uses only torch's stable interface, and a new torch brings no new torchvision.
_STABLE_TORCH, _STABLE_VISION = "2.14", "0.29.1"


def _row_for(version: str, rows: Sequence[_Row]) -> _Row:
    return next((row for row in reversed(rows) if not below(version, next(iter(row.releases)))), rows[0])


def torch_row(version: str) -> TorchRow:
    """Return the row of that series; for a series without one, the nearest older."""
    return _row_for(version, TORCH)


def rocm_row(version: str) -> RocmRow:
    return _row_for(version, ROCM)


def cuda_row(version: str) -> CudaRow:
    return _row_for(version, CUDA)


def up_to(torch: str, limits: Mapping[str, _Limit]) -> _Limit | None:
    """Return the first of the limits that holds up to this torch or a later one."""
    return next((limit for last, limit in limits.items() if not above(torch, last)), None)


def from_on(version: str, limits: Mapping[str, _Limit]) -> _Limit | None:
    """Return the last of the limits that holds from this version or an earlier one."""
    return next((limit for first, limit in reversed([*limits.items()]) if not below(version, first)), None)


def knows_series(component: str, version: str) -> bool:
    return any(series(release) == series(version) for release in RELEASES[component])


def newest_of_each_series(component: str) -> list[str]:
    """Return one release per series, newest series first."""
    return list({series(release): release for release in RELEASES[component]}.values())[::-1]


def newest_of(component: str, wanted: str) -> str | None:
    return next((release for release in reversed(RELEASES[component]) if agrees(release, wanted)), None)


def vision_for(torch: str) -> str | None:
    if torch in VISION_OF:
        return VISION_OF[torch]
    return RELEASES["vision"][-1] if agrees(torch, "2") and above(torch, _STABLE_TORCH) else counted_vision(torch)


def counted_vision(torch: str) -> str | None:
    """Return the torchvision that the two version numbers' old rhythm gives."""
    major, minor, patch = numbers(shortened(torch, 3))
    offset = {1: 1, 2: 15}.get(major)
    return None if offset is None else f"0.{minor + offset}.{patch}"


def is_stable_pair(torch: str, vision: str) -> bool:
    return not below(torch, _STABLE_TORCH) and not below(vision, _STABLE_VISION)


def torch_for(vision: str) -> str | None:
    known = next((torch for torch, its in reversed(VISION_OF.items()) if its == vision), None)
    major, minor, patch = numbers(shortened(vision, 3))
    if known or major != 0 or minor < 1:
        return known
    return f"2.{minor - 15}.{patch}" if minor >= 15 else f"1.{minor - 1}.{patch}"


def pair_named(name: str) -> Pair | None:
    """Read the versions back from a stack's name."""
    found = _STACK_NAME.fullmatch(name)
    return found and Pair("rocm" if found[1] else "cuda" if found[2] else "cpu", found[1] or found[2], found[3])


SHIPPED_PAIRS = [pair for pair in map(pair_named, STACKS) if pair]
