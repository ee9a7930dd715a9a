# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Everything that the choice of versions depends on, and nothing else, so that like hosts share one search."""

from __future__ import annotations

from typing import NamedTuple

from ...module_utils.host.model import Host
from ..identity import auto_kind
from ..model.settings import Backend, Settings
from . import catalogue
from .defaults import Defaults
from .findings import RefusedError
from .methods import COMPILES_TORCH
from .nvidia_driver import why_not_installed
from .systems import System
from .versions import above, agrees, below, numbers, series, shortened, version_in_ref

TOOLKITS = {"rocm": "ROCm", "cuda": "CUDA"}
_TRUNK = ("main", "nightly", "viable/strict")
_REPLACE_DRIVER = "to have it replaced, add driver to torchyard_allow"
_OWN_DRIVER = "a container uses the host's driver, so upgrade that yourself"
_OFF = ("0", "off", "no", "false", "n")  # as CMake reads them


class Install(NamedTuple):
    """A toolkit that is on the host."""

    version: str
    path: str
    origin: str
    side_by_side: bool  # from the vendor's versioned packages
    has_compiler: bool
    archs: tuple[str, ...] = ()
    cudnn: str | None = None


class Criteria(NamedTuple):
    """A version of None is left to the planner."""

    backend: Backend
    system: System
    archs: tuple[str, ...]
    compiles_torch: bool = True
    torch: str | None = None
    vision: str | None = None
    toolkit: str | None = None
    cudnn: str | None = None
    python: str | None = None
    python_is_given: bool = True  # rather than the version of an interpreter that was chosen
    compiler: tuple[str, int | None] | None = None
    torch_repo: str | None = None
    torch_ref: str | None = None
    vision_ref: str | None = None
    toolkit_source: str = "auto"  # auto, vendor, distribution, conda or installed
    installs: tuple[Install, ...] = ()  # newest first
    fixed_compilers: tuple[tuple[str, int], ...] = ()  # when none can be installed: the host's, its default first
    fixed_driver: str | None = None  # NVIDIA's, when it may not be replaced
    driver_remedy: str = _REPLACE_DRIVER
    may_install: bool = True
    usual_compiler: str = "gcc"  # the family, where `compiler` names none
    newest_torch: str = catalogue.RELEASES["torch"][-1]  # that the planner takes unasked
    changes_torch: bool = False  # with patches, or a source of the user's own
    without_composable_kernel: bool = False
    heeds_limits: bool = True  # False plans by what the first release knew, to find a build of its own again

    @property
    def torch_releases(self) -> list[str]:
        """Return one release per series to choose from, newest first."""
        return [torch for torch in catalogue.newest_of_each_series("torch") if not above(torch, self.newest_torch)]

    @property
    def oldest_cuda(self) -> str | None:
        """Return the oldest toolkit in NVIDIA's repository for the system, if that is known."""
        formerly: dict[str, str | None] = {} if self.heeds_limits else catalogue.LIMITS.first_release["oldest_cuda"]
        return formerly.get(self.system.base, (self.system.row.cuda or {}).get("min"))

    def is_beyond_data(self, torch: str) -> bool:
        return not self.heeds_limits and above(torch, series(catalogue.LIMITS.first_release["newest_torch"]))

    def torch_row(self, torch: str) -> catalogue.TorchRow:
        return catalogue.torch_row(
            catalogue.LIMITS.first_release["newest_torch"] if self.is_beyond_data(torch) else torch
        )

    def kind(self, machine: str) -> str:
        wishes = [self.torch, self.vision, self.toolkit, self.cudnn, self.python, self.compiler]
        wishes += ["conda"] if self.toolkit_source == "conda" else []
        return auto_kind(self.system.release, machine, self.backend, self.archs, wishes)

    @property
    def is_bound_to_installs(self) -> bool:
        return self.toolkit_source in ("installed", "distribution") or not self.may_install


def toolkit_release(backend: str, version: str) -> str:
    """Spell a toolkit's version as far as its packages do: CUDA's and TheRock's name no patch release."""
    if backend == "cuda":
        return series(version)
    return shortened(version if below(version, "7.9") else series(version), 3)


def torch_from(settings: Settings) -> str:
    """Say what decides torch's version: `settings`, the `trunk` that they name, or the `planner`."""
    versions = [settings["torch_version"], settings["vision_version"]]
    versions += [version_in_ref(settings["torch_ref"]), version_in_ref(settings["vision_ref"])]
    if any(versions) or settings["wheels"] or settings["method"] in ("installed", "container"):
        return "settings"
    return "trunk" if settings["torch_ref"] in _TRUNK else "planner"


def _torch_in_ref(settings: Settings, newest: str) -> str | None:
    """A branch holds the newest of its releases, and the trunk builds as the newest release does."""
    ref, version = settings["torch_ref"], version_in_ref(settings["torch_ref"])
    follows_vision = settings["vision_version"] or version_in_ref(settings["vision_ref"])
    if follows_vision or settings["method"] not in COMPILES_TORCH:
        return version
    if ref in _TRUNK:
        return newest
    return version and (catalogue.newest_of("torch", version) or version)


def criteria_of(
    backend: Backend, archs: list[str], system: System, settings: Settings, host: Host, defaults: Defaults
) -> Criteria:
    torch = settings["torch_version"] or _torch_in_ref(settings, defaults.newest_torch)
    toolkit = {"rocm": settings["rocm_version"], "cuda": settings["cuda_version"]}.get(backend)
    installs = admitted_installs(backend, settings, host)
    if settings["method"] == "installed":
        torch, toolkit = _installed_versions(settings, host, torch, toolkit, installs)
    source = "installed" if "/" in settings["toolkit"] else settings["toolkit"]
    if source == "conda" and backend == "cpu":  # a fleet's setting, on a host that needs no toolkit
        source = "auto"
    if source == "distribution" and backend != "cpu" and not toolkit:
        toolkit = installs[0].version if installs else system.row.own_rocm if backend == "rocm" else None
        if not toolkit:
            raise RefusedError(
                f"It is not known which {TOOLKITS[backend]} {system.title} has packages for. "
                f"Set torchyard_{backend}_version, or leave torchyard_toolkit at auto."
            )
    python, python_is_given = _python(system, settings, host)
    may_replace = settings["system_packages"] and "driver" in settings["allow"] and not settings["inside"]
    replaces_driver = may_replace and not why_not_installed(system, host)
    needs_driver = backend == "cuda" and settings["verify"] == "device" and host["gpu"]["backend"] == "cuda"
    return Criteria(
        backend=backend,
        system=system,
        archs=tuple(archs),
        compiles_torch=settings["method"] in COMPILES_TORCH,
        torch=torch,
        vision=settings["vision_version"] or version_in_ref(settings["vision_ref"]),
        toolkit=toolkit,
        cudnn=settings["cudnn_version"] if backend == "cuda" else None,
        python=python,
        python_is_given=python_is_given,
        compiler=(settings["compiler"]["family"], settings["compiler"]["major"]) if settings["compiler"] else None,
        torch_repo=settings["torch_repo"],
        torch_ref=settings["torch_ref"],
        vision_ref=settings["vision_ref"],
        toolkit_source=source,
        installs=installs,
        fixed_compilers=() if settings["system_packages"] or source == "conda" else _compilers(host),
        fixed_driver=host["gpu"]["driver_version"] if needs_driver and not replaces_driver else None,
        driver_remedy=_OWN_DRIVER if settings["inside"] else _REPLACE_DRIVER,
        may_install=settings["system_packages"],
        usual_compiler=defaults.compiler,
        newest_torch=defaults.newest_torch,
        changes_torch=bool(settings["torch_patches"] or settings["torch_source"]),
        without_composable_kernel=settings["build_env"].get("USE_ROCM_CK_GEMM", "").lower() in _OFF,
    )


def python_source(settings: Settings) -> str:
    chosen = settings["python"] or ("system" if settings["method"] == "installed" else "conda")
    return "path" if "/" in chosen else chosen


def all_installs(backend: str, host: Host) -> list[Install]:
    if backend == "rocm":
        return [
            Install(
                toolkit_release(backend, rocm["version"]),
                rocm["path"],
                rocm["origin"],
                rocm["origin"] == "vendor" and rocm["versioned"],
                rocm["has_compiler"],
                archs=tuple(rocm["archs"]),
            )
            for rocm in host["rocm"]
        ]
    return [
        Install(
            series(cuda["version"]),
            cuda["path"],
            cuda["origin"],
            cuda["origin"] == "vendor",
            cuda["has_compiler"],
            cudnn=shortened(cuda["cudnn"], 3) if cuda["cudnn"] else None,
        )
        for cuda in (host["cuda"] if backend == "cuda" else [])
        if cuda["origin"] != "conda"  # it serves only the plan whose packages it has
    ]


def admitted_installs(backend: str, settings: Settings, host: Host) -> tuple[Install, ...]:
    """Return the installs that `torchyard_toolkit` admits."""
    wanted, installs = settings["toolkit"], all_installs(backend, host)
    if "/" in wanted:
        path = host.get("named_toolkit") or wanted
        # /opt/rocm may hold no more than links into the real prefix.
        linked = [install for install in installs if install.path.startswith((f"{path}-", f"{path}/core-"))]
        installs = [install for install in installs if install.path == path] or linked
    elif wanted == "vendor":
        installs = [install for install in installs if install.side_by_side]
    elif wanted == "conda":
        installs = []
    elif wanted == "distribution":
        installs = [install for install in installs if install.origin == "distribution"]
    elif wanted == "auto" and settings["system_packages"]:
        installs = [install for install in installs if install.side_by_side or _can_build_with(backend, install)]
    return tuple(sorted(installs, key=lambda install: (numbers(install.version), install.side_by_side), reverse=True))


def _can_build_with(backend: str, install: Install) -> bool:
    """No distribution ships all that torch needs of ROCm before 6.0, and none of it is of use without rocBLAS."""
    if backend == "rocm" and install.origin == "distribution":
        return install.has_compiler and bool(install.archs) and not below(install.version, "6.0")
    return install.has_compiler


def _compilers(host: Host) -> tuple[tuple[str, int], ...]:
    compilers, default = host["compilers"], host["compilers"]["default"]
    found = [(default["family"], default["major"])] if default else []
    found += [("gcc", major) for major in sorted(compilers["gcc"], reverse=True)]
    found += [("clang", major) for major in sorted(compilers["clang"], reverse=True)]
    return tuple(dict.fromkeys(found))


def _python(system: System, settings: Settings, host: Host) -> tuple[str | None, bool]:
    source, wanted = python_source(settings), settings["python_version"]
    if source == "conda":
        return wanted, True
    found = host["chosen_python"] or (host["system_python"] if source == "system" else None)
    if found is None and source == "path":
        if host["complete"]:
            raise RefusedError(
                f"torchyard_python is {settings['python']}, where the host has no working Python. "
                "Correct the path, or use conda."
            )
        if not wanted:
            raise RefusedError(f"The version of {settings['python']} cannot be seen yet. Set torchyard_python_version.")
        return wanted, True
    version = series(found["version"]) if found else system.row.python
    if wanted not in (None, version) and "python_version" not in settings["from_stack"]:
        raise RefusedError(
            f"torchyard_python_version is {wanted}, "
            f"but {found['path'] if found else system.title} has Python {version}. "
            "Leave the version out, or set torchyard_python: conda, which has every version."
        )
    return version, False


def _installed_versions(
    settings: Settings, host: Host, torch: str | None, toolkit: str | None, installs: tuple[Install, ...]
) -> tuple[str, str | None]:
    """Return the versions of torch and its toolkit, which the installed torch dictates."""
    python = host["chosen_python"]
    if python_source(settings) == "conda":
        raise RefusedError(
            "torchyard_method is installed, but torchyard_python: conda makes a new Python without torch. "
            "Set torchyard_python to system, or to the path of the interpreter that has torch."
        )
    if settings["os"] and torch:
        return torch, toolkit
    if not python or not python["torch"] or not numbers(python["torch"]["version"]):
        where = python["path"] if python else settings["python"] or "the system's Python"
        raise RefusedError(
            f"torchyard_method is installed, but no torch was found in {where}. Set torchyard_python to the path of "
            "the interpreter that has it, or compile torch with torchyard_method: wheel."
        )
    found = python["torch"]
    version = shortened(found["version"], 3)
    if not agrees(version, torch):
        raise RefusedError(
            f"torch {torch} is asked for, "
            f"but torchyard_method is installed and {python['path']} has {found['version']}. "
            "Leave torchyard_torch_version and torchyard_stack out, or use torchyard_method: wheel."
        )
    built_with = found["hip"] or found["cuda"]
    if toolkit or not built_with:
        return version, toolkit
    # An extension may be compiled with another minor version of torch's toolkit, but not with another major.
    near = [install.version for install in installs if agrees(install.version, shortened(built_with, 1))]
    exact = any(agrees(install, series(built_with)) for install in near)
    return version, near[0] if near and not exact else series(built_with)


def torch_release(criteria: Criteria) -> str | None:
    """Return the torch that is asked for, directly or through torchvision."""
    if criteria.torch:
        return shortened(criteria.torch, 3)
    return catalogue.torch_for(vision_release(criteria.vision, None)) if criteria.vision else None


def vision_release(wanted: str, paired: str | None) -> str:
    candidates = [paired or "0", *catalogue.RELEASES["vision"]]
    return next((release for release in candidates if agrees(release, wanted)), shortened(wanted, 3))
