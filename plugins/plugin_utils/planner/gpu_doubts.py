# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Warn of what may keep a GPU from working, whichever way torch gets to the host."""

from __future__ import annotations

from typing import Iterable, Iterator, Mapping

from ...module_utils.gpu.chips import SUBSTITUTES
from ...module_utils.host.model import Host
from ..model.plan import KeyedPlan
from ..model.settings import Settings
from . import catalogue
from .catalogue import LIMITS
from .findings import Finding, warning
from .versions import above, below


def _first_rocm_for(arch: str) -> str:
    return next(row.releases[0] for row in catalogue.ROCM if arch in row.archs)


def gpu_doubts(plan: KeyedPlan, settings: Settings, host: Host) -> Iterator[Finding]:
    gpu = host["gpu"]
    if not gpu["devices"] and settings["backend"] != "cpu":
        yield from map(warning, gpu.get("notes", []))
    if plan["backend"] != "rocm":
        return
    cards = {device["arch"] for device in gpu["devices"] if device["used"] and device["arch"]}
    for arch in sorted({*cards, *settings["archs"]}.intersection(LIMITS.hangs_under_override)):
        if plan["hsa_override"] and arch not in plan["archs"] and SUBSTITUTES[arch] in plan["archs"]:
            native = _first_rocm_for(arch)
            yield warning(
                f"{arch} runs the code of {SUBSTITUTES[arch]} here, which is reported to hang some machines. "
                f'For code of its own, set torchyard_rocm_version: "{native}".'
            )
    if gpu.get("wsl"):
        yield warning("Under WSL, ROCm needs AMD's Windows driver and librocdxg. The collection installs neither.")
    elif host["kernel"]:
        for arch in sorted(cards.intersection(plan["archs"], LIMITS.oldest_kernel)):
            yield from _kernel(arch, host["kernel"], LIMITS.oldest_kernel[arch])


def _computing_wrongly(archs: Iterable[str], rocm: str | None) -> list[str]:
    known = LIMITS.computes_wrongly
    return [arch for arch in archs if rocm and arch in known and not below(rocm, known[arch]["since"])]


def env_for_old_cards(archs: Iterable[str], pair: catalogue.Pair) -> dict[str, str]:
    rows = (LIMITS.computes_wrongly[arch] for arch in _computing_wrongly(archs, pair.toolkit))
    return {name: value for row in rows for name, value in row["env"].items()}


def old_card_doubts(plan: KeyedPlan, host: Host) -> Iterator[Finding]:
    """An image's ROCm is not the plan's."""
    for arch in () if plan["image"] else filter(LIMITS.computes_wrongly.__contains__, plan["archs"]):
        limits, kernel = LIMITS.computes_wrongly[arch], host["kernel"]
        if _computing_wrongly([arch], plan["rocm"]):
            hunt = (
                "Verification looks for such errors with repeated matrix products, but a pass does not rule them out."
                if plan["verify"] == "device"
                else "Verification looks for such errors only with torchyard_verify: device."
            )
            yield warning(
                f"{arch} is known to compute wrongly, with no error, on ROCm {limits['since']} and newer, and this "
                f"plan has {plan['rocm']}. {hunt}"
            )
        elif above(kernel, limits["last_kernel"]) if kernel else plan["inside"]:
            yield warning(
                f"ROCm {plan['rocm']} is unconfirmed on a current kernel{f', such as {kernel}' if kernel else ''}. "
                f"But ROCm {limits['since']} and newer are known to compute wrongly on {arch}. docs/cards.md compares "
                "the two choices."
            )


def _kernel(arch: str, kernel: str, oldest: Mapping[str, str]) -> Iterator[Finding]:
    """Ubuntu counts its own builds after a dash, and ends the name with their flavour."""
    backported = oldest.get(kernel.rpartition("-")[2])
    if below(kernel, oldest["any"]) and (
        not backported or below(kernel.replace("-", "."), backported.replace("-", "."))
    ):
        ubuntus = " or ".join(f"{version}-{flavour}" for flavour, version in oldest.items() if flavour != "any")
        yield warning(
            f"{arch} needs fixes that kernel {kernel} is not known to have, so it may fail to allocate memory. "
            f"Boot a newer kernel: {oldest['any']} or later, or from Ubuntu's {ubuntus} on. amdgpu-dkms does not help."
        )
