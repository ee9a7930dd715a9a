# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decide the backend and the GPU targets, and which of the host's GPUs they serve."""

from __future__ import annotations

import re
from typing import Collection, Iterator, NamedTuple, Sequence

from ...module_utils.gpu.chips import SUBSTITUTES
from ...module_utils.gpu.model import Device
from ...module_utils.host.model import Host
from ..model.settings import Backend, Settings
from . import catalogue
from .findings import BUILD_ROLES, DEPLOY_ROLES, Finding, RefusedError, firm_refusal, refusal, warning
from .limits import stand_in
from .versions import numbers

VENDORS = {"rocm": "AMD", "cuda": "NVIDIA"}
_STRONG_INTEGRATED = ("gfx1151",)  # Strix Halo is bought to compute on, unlike the graphics of other processors
_NO_COMMON_OVERRIDE = "cannot share one HSA_OVERRIDE_GFX_VERSION with the other cards"


class Targets(NamedTuple):
    build_archs: list[str]
    hsa_override: str | None = None
    visible_devices: list[int] | None = None
    device_count: int = 0
    in_use: frozenset[str] = frozenset()  # the targets whose code this host's cards run

    @property
    def archs(self) -> list[str]:
        return sorted({bare(arch) for arch in self.build_archs})


def bare(arch: str) -> str:
    return re.split(r"[:+]", arch)[0]


def backend_of(archs: Sequence[str]) -> Backend:
    return "rocm" if archs[0].startswith("gfx") else "cuda"


def decide_backend(settings: Settings, host: Host, implied: Backend | None) -> Backend:
    """`implied` is the backend of a role that runs alone."""
    wanted, python = settings["backend"], host["chosen_python"]
    if settings["method"] == "installed" and python and python["torch"]:
        torch = python["torch"]
        found: Backend = "rocm" if torch["hip"] else "cuda" if torch["cuda"] else "cpu"
        if wanted not in ("auto", found):
            raise RefusedError(
                f"torchyard_backend is {wanted}, but torch {torch['version']} in {python['path']} is built "
                f"for {found}. Leave the backend at auto, or compile torch with torchyard_method: wheel."
            )
        return found
    if wanted != "auto":
        return wanted
    if settings["archs"]:
        return backend_of(settings["archs"])
    if implied or host["gpu"]["backend"] != "cpu":
        return implied or host["gpu"]["backend"]
    return "rocm" if settings["rocm_version"] else "cuda" if settings["cuda_version"] else "cpu"


def risky_to_override(backend: str, settings: Settings, host: Host) -> list[str]:
    """Name the targets that can hang under an override, unless the settings ask for a ROCm without their kernels."""
    asked = settings["rocm_version"]
    if backend != "rocm" or (asked and not catalogue.rocm_row(asked).therock):
        return []
    wanted = set(settings["archs"]) or {str(device["arch"]) for device in host["gpu"]["devices"] if device["used"]}
    return [arch for arch in catalogue.LIMITS.hangs_under_override if arch in wanted]


def decide_targets(
    backend: str, settings: Settings, host: Host, as_they_are: Collection[str] = ()
) -> tuple[Targets, list[Finding]]:
    """The targets in `as_they_are` get no substitute."""
    given = settings["archs"]
    if backend == "cpu":
        return Targets([]), [warning("torchyard_archs is ignored, because the backend is cpu.")] if given else []
    if given and backend_of(given) != backend:
        raise RefusedError(
            f"torchyard_archs names {VENDORS[backend_of(given)]} targets ({', '.join(given)}), but the backend is "
            f"{backend}. Change torchyard_archs, or the torchyard_backend or torchyard_stack that asks for {backend}."
        )
    devices = [device for device in host["gpu"]["devices"] if device["vendor"] == VENDORS[backend].lower()]
    # Detection marks only the GPUs of the backend that it prefers as used.
    used = [d for d in devices if d["used"]] or [d for d in devices if not d["integrated"]] or devices
    swaps = _substitutions([arch for arch in given if arch not in as_they_are], settings)
    seen = {device["arch"] for device in used if device["arch"]}
    archs = sorted(
        {swaps.get(arch, arch) for arch in given}
        or {arch if arch in as_they_are else _target(arch, settings, host) for arch in seen}
    )
    findings = [
        warning(f"{arch} is built as {target} and runs with HSA_OVERRIDE_GFX_VERSION={_override_for(target)}.")
        for arch, target in swaps.items()
    ]
    served = [d for d in used if _code_for(d, archs)] or [d for d in devices if _code_for(d, archs)]
    served += [d for d in used if d["arch"] is None and given]
    findings += _gpu_findings(backend, settings, archs, used, served)
    findings += _set_aside(backend, settings, [d for d in host["gpu"]["devices"] if d not in [*used, *served]])

    borrowed = (
        {code for d in served if (code := _code_for(d, archs)) and code != d["arch"]} if served else set(swaps.values())
    )
    override = _override_for(min(borrowed)) if borrowed and backend == "rocm" else None
    if override and any(_code_for(device, archs) != min(borrowed) for device in served):
        findings.append(
            refusal(
                f"HSA_OVERRIDE_GFX_VERSION={override}, which one of the GPUs needs, applies to all and breaks the "
                "others. Name one of their targets in torchyard_archs.",
                BUILD_ROLES | DEPLOY_ROLES,
            )
        )
    indexes = sorted(device["index"] for device in served if device["index"] is not None)
    hides = backend == "rocm" and any(d["index"] is not None and d not in served for d in devices)
    in_use = frozenset(bare(code) for device in served if (code := _code_for(device, archs)))
    return Targets(archs, override, indexes if hides and indexes else None, len(served or used), in_use), findings


def as_torch_knows(targets: Targets, torch: str) -> tuple[Targets, list[Finding]]:
    """Replace the targets that this torch does not know yet by older ones, whose code the same cards run."""
    swaps = {arch: older for arch in targets.archs if (older := stand_in(arch, torch))}
    built = sorted({arch.replace(bare(arch), swaps.get(bare(arch), bare(arch))) for arch in targets.build_archs})
    in_use = frozenset(swaps.get(arch, arch) for arch in targets.in_use)
    return targets._replace(build_archs=built, in_use=in_use), [
        warning(f"torch {torch} does not know compute capability {arch}, so it is built for {older}, which runs there.")
        for arch, older in swaps.items()
    ]


def _target(arch: str, settings: Settings, host: Host) -> str:
    """Kernels in the vendor's versioned packages do not count: a run installs those, which would move its own plan."""
    native = [
        kernels
        for rocm in host["rocm"]
        if not (rocm["origin"] == "vendor" and rocm["versioned"])
        for kernels in rocm["archs"]
    ]
    if settings["rocm_version"]:
        native += catalogue.rocm_row(settings["rocm_version"]).archs
    return arch if arch in native else SUBSTITUTES.get(arch, arch)


def _substitutions(given: Sequence[str], settings: Settings) -> dict[str, str]:
    """Map the named targets that have no kernels of their own to those that stand in for them."""
    row = catalogue.rocm_row(settings["rocm_version"]) if settings["rocm_version"] else None
    native = row.archs + row.unconfirmed_archs if row else []
    if settings["force"]:
        return {}
    return {arch: SUBSTITUTES[arch] for arch in given if arch in SUBSTITUTES and arch not in native}


def _override_for(arch: str) -> str:
    return f"{arch[3:-2]}.{int(arch[-2], 16)}.{int(arch[-1], 16)}"


def _code_for(device: Device, archs: Sequence[str]) -> str | None:
    """Return the target, among those built, whose code the device runs."""
    own = device["arch"]
    if own is None:
        return None
    if device["vendor"] == "amd":
        runnable = (own, device["build_arch"], SUBSTITUTES.get(own))
        return next((arch for arch in runnable if arch and arch in map(bare, archs)), None)
    for arch in archs:
        built = numbers(arch)
        if bare(arch).endswith("a"):
            if built == numbers(own):
                return arch
        elif built <= numbers(own) and (built[0] == numbers(own)[0] or arch.endswith("+PTX")):
            return arch
    return None


def _set_aside(backend: str, settings: Settings, devices: Sequence[Device]) -> Iterator[Finding]:
    """Warn of the cards that detection passed over, unless the settings have made that choice."""
    for device in devices:
        if settings["archs"] or (device["integrated"] and device["arch"] not in _STRONG_INTEGRATED):
            continue
        name = f"{device['name']} ({device['arch'] or 'unknown target'})"
        if device["vendor"] != VENDORS[backend].lower():
            if settings["backend"] == "auto":
                other = "cuda" if backend == "rocm" else "rocm"
                yield warning(
                    f"The build leaves out {name}, since one build serves one vendor. "
                    f"To build for that card instead, set torchyard_backend: {other}."
                )
        elif device["index"] is None:
            yield warning(
                f"The build leaves out {name}, which the driver does not list. "
                "To build for it all the same, name every target in torchyard_archs."
            )
        else:
            reason = "is integrated" if device["integrated"] else _NO_COMMON_OVERRIDE
            yield warning(
                f"The build leaves out {name}, which {reason}. "
                "To build for it instead, name its target in torchyard_archs."
            )


def _gpu_findings(
    backend: str, settings: Settings, archs: Sequence[str], used: Sequence[Device], served: Sequence[Device]
) -> Iterator[Finding]:
    vendor, example = VENDORS[backend], "gfx90a" if backend == "rocm" else "8.0"
    verifies = settings["verify"] == "device" and not settings["os"]
    left_out = [device for device in used if device not in served]
    names = ", ".join(dict.fromkeys(f"{device['name']} ({device['arch'] or 'unknown target'})" for device in left_out))
    if not archs:
        cause = f"The target of {names} is unknown" if used else f"No {vendor} GPU was found to build {backend} for"
        remedy = "" if used or settings["os"] else " and torchyard_verify: build_only, or use torchyard_backend: cpu"
        yield firm_refusal(f"{cause}. Set torchyard_archs (such as {example}){remedy}.", BUILD_ROLES | DEPLOY_ROLES)
    elif verifies and not used:
        yield refusal(
            f"No {vendor} GPU was found, so a build for {', '.join(archs)} cannot be verified here. "
            "To build without one, set torchyard_verify: build_only.",
            DEPLOY_ROLES,
        )
    elif verifies and left_out and served and (backend == "rocm" or not settings["archs"]):
        yield warning(f"The build leaves out {names}. To choose the cards, name their targets in torchyard_archs.")
    elif verifies and left_out:
        fitting = ", ".join(sorted({device["build_arch"] for device in used if device["build_arch"]}))
        yield refusal(
            f"torchyard_archs is {', '.join(archs)}, which this host's {names} cannot run. Use {fitting}, or leave the "
            "setting out; to build for other hosts, set torchyard_verify: build_only.",
            BUILD_ROLES | DEPLOY_ROLES,
        )
