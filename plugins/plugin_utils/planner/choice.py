# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Derive everything that follows from a torch release and a toolkit version."""

from __future__ import annotations

from typing import NamedTuple

from ...module_utils.redact import without_credentials
from . import catalogue
from .catalogue import Pair
from .criteria import Criteria, Install, vision_release
from .findings import RefusedError
from .versions import above, agrees, below, numbers, series, shortened

UPSTREAM = "https://github.com/pytorch/pytorch.git"
AMD_FORK = "https://github.com/ROCm/pytorch.git"


class Choice(NamedTuple):
    pair: Pair
    vision: str
    python: str
    cudnn: str | None
    compiler: tuple[str, int]
    torch_repo: str
    torch_ref: str
    toolkit_source: str  # vendor, distribution, conda or installed
    install: Install | None  # the toolkit, if the host has it already

    @property
    def is_from_distribution(self) -> bool:
        return (self.install.origin if self.install else self.toolkit_source) == "distribution"


def derive(criteria: Criteria, pair: Pair) -> Choice:
    stack = catalogue.STACKS.get(pair.name)
    paired = (catalogue.counted_vision if criteria.is_beyond_data(pair.torch) else catalogue.vision_for)(pair.torch)
    vision = vision_release(criteria.vision, paired) if criteria.vision else paired
    if vision is None:
        raise RefusedError(
            f"It is not known which torchvision goes with torch {pair.torch}. Set torchyard_vision_version."
        )
    install = next((install for install in criteria.installs if install.version == pair.toolkit), None)
    source = criteria.toolkit_source
    if source == "auto":
        source = "installed" if install and not install.side_by_side else "vendor"
    repo, ref = _torch_source(criteria, pair)
    return Choice(
        pair=pair,
        vision=vision,
        python=criteria.python or (stack.python if stack else _usual_python(pair.torch)),
        cudnn=_cudnn(criteria, pair, source, install),
        compiler=_compiler(criteria, pair),
        torch_repo=repo,
        torch_ref=ref,
        toolkit_source=source,
        install=install,
    )


def _usual_python(torch: str) -> str:
    """A series between two rows may have dropped the older row's default already."""
    between_rows = not catalogue.knows_series("torch", torch) and below(torch, catalogue.RELEASES["torch"][-1])
    return catalogue.torch_row(torch).python["max" if between_rows else "default"]


def same_repository(url: str, known: str) -> bool:
    tail = known[len("https://") : -len(".git")].lower()
    return without_credentials(url).lower().replace(":", "/").rstrip("/").endswith((tail, tail + ".git"))


def _torch_source(criteria: Criteria, pair: Pair) -> tuple[str, str]:
    """AMD's fork has branches where upstream has tags."""
    rocm = catalogue.torch_row(pair.torch).rocm
    toolkit = pair.toolkit if pair.backend == "rocm" else None
    needs_fork = toolkit is not None and (
        series(toolkit) in rocm.get("fork", []) or not below(toolkit, rocm.get("upstream_fails_from", "999"))
    )
    names_tag = (criteria.torch_ref or "").startswith("v")
    repo = criteria.torch_repo or (AMD_FORK if needs_fork and not names_tag else UPSTREAM)
    is_fork = same_repository(repo, AMD_FORK) or (needs_fork and not same_repository(repo, UPSTREAM))
    return repo, criteria.torch_ref or (f"release/{series(pair.torch)}" if is_fork else f"v{pair.torch}")


def last_cudnn(archs: tuple[str, ...]) -> tuple[str, str] | None:
    """Return the newest cuDNN that all targets can run, and the target that sets this limit."""
    rows = {arch: catalogue.CAPABILITIES.get(arch) for arch in archs}
    limits = [(row.last_cudnn, arch) for arch, row in rows.items() if row and row.last_cudnn]
    return min(limits, key=lambda limit: numbers(limit[0]), default=None)


def conda_cudnn(cuda: str) -> str:
    offered = catalogue.CONDA.cudnn
    return catalogue.from_on(cuda, offered) or next(iter(offered.values()))


def _cudnn(criteria: Criteria, pair: Pair, source: str, install: Install | None) -> str | None:
    if pair.backend != "cuda" or pair.toolkit is None or not criteria.compiles_torch:
        return None  # torchvision needs none
    if source == "conda":
        usual = conda_cudnn(pair.toolkit)
        return shortened(criteria.cudnn, 3) if criteria.cudnn and not agrees(usual, criteria.cudnn) else usual
    present = install.cudnn if install else None
    left_alone = source != "vendor" or not criteria.may_install
    if left_alone and (install or (source != "vendor" and not criteria.cudnn)):
        return present
    releases = catalogue.cudnn_releases(criteria.newest_torch)
    row, limit = criteria.torch_row(pair.torch), last_cudnn(criteria.archs)
    if criteria.cudnn:
        known = [release for release in [present, *releases, *row.cuda["upstream"].values()] if release]
        return next((release for release in known if agrees(release, criteria.cudnn)), shortened(criteria.cudnn, 3))
    ceilings = [ceiling for ceiling in (row.cudnn.get("max"), limit and limit[0]) if ceiling]
    if present and not below(present, row.cudnn["min"]) and not any(above(present, top) for top in ceilings):
        return present
    stack = None if criteria.is_beyond_data(pair.torch) else catalogue.STACKS.get(pair.name)
    usual = (stack and stack.cudnn) or row.cuda["upstream"].get(pair.toolkit) or catalogue.cuda_row(pair.toolkit).cudnn
    candidates = [usual, *reversed(releases)]
    if below(usual, row.cudnn["min"]):
        candidates.remove(usual)
    return str(next((cudnn for cudnn in candidates if not any(above(cudnn, top) for top in ceilings)), usual))


def gcc_range(pair: Pair) -> tuple[int, int]:
    gcc = catalogue.torch_row(pair.torch).gcc
    newest = gcc.get("max", 99)
    if pair.backend == "cuda" and pair.toolkit and not above(pair.toolkit, catalogue.RELEASES["cuda"][-1]):
        newest = min(newest, catalogue.cuda_row(pair.toolkit).max_gcc)
    return gcc.get("advised", gcc["min"]), newest


def _compiler(criteria: Criteria, pair: Pair) -> tuple[str, int]:
    """Choose from the data, not from what is installed: installing the choice must not change it."""
    family, major = criteria.compiler or (criteria.usual_compiler, None)
    if major:
        return family, major
    present = [major for name, major in criteria.fixed_compilers if name == family]
    if family == "clang":
        offer = criteria.system.row.clang
        if offer is None and not present:
            raise RefusedError(
                f"The version of clang on {criteria.system.title} varies. Write torchyard_compiler like clang-17."
            )
        return family, present[0] if present or offer is None else offer["default"]
    return family, _gcc(criteria, present, pair)


def _gcc(criteria: Criteria, present: list[int], pair: Pair) -> int:
    offer = catalogue.CONDA.gcc if criteria.toolkit_source == "conda" else criteria.system.row.gcc
    oldest, newest = gcc_range(pair)
    if criteria.heeds_limits and criteria.compiles_torch:
        newest = min(newest, catalogue.up_to(pair.torch, catalogue.LIMITS.newest_gcc) or newest)
    wanted = catalogue.torch_row(pair.torch).gcc.get("preferred", offer["default"])
    fitting = [major for major in offer["packaged"] if oldest <= major <= newest] or offer["packaged"]
    usual = max(fitting) if wanted < oldest else min(fitting, key=lambda major: abs(major - wanted))
    if not present or usual in present:
        return int(usual)
    return next((major for major in present if oldest <= major <= newest), present[0])
