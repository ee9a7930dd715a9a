# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decide which of a host's GPUs to build for."""

from __future__ import annotations

from . import chips
from .amd import diagnose_amd, find_amd, module_version
from .evidence import Evidence, Finding, complaint
from .model import Device, Gpu
from .nvidia import driver_flavour, driver_version, find_nvidia
from .nvidia_board import fabric, is_vgpu_guest


def detect(evidence: Evidence) -> Gpu:
    amd, nvidia = find_amd(evidence), find_nvidia(evidence)
    gpu = Gpu(
        backend="cpu",
        archs=[],
        hsa_override=None,
        problem=None,
        driver_version=driver_version(evidence),
        devices=amd.devices + nvidia.devices,
        notes=list(evidence.notes),
        wsl=evidence.wsl,
        vgpu=is_vgpu_guest(evidence, nvidia.devices),
        driver_flavour=driver_flavour(evidence),
        fabric=fabric(evidence),
        fabric_manager_runs=evidence.fabric_manager_runs,
        amdgpu_version=module_version(evidence),
    )
    if evidence.enumerator and evidence.enumerator.code != 0:
        gpu["notes"].append(f"rocm_agent_enumerator {complaint(evidence.enumerator)}")
    if not gpu["devices"]:
        if evidence.wsl:
            gpu["notes"].append("Under WSL a GPU shows only through nvidia-smi or ROCm, and neither named one.")
        return gpu

    if _standing(amd.devices) > _standing(nvidia.devices):
        gpu["backend"] = "rocm"
        finding = diagnose_amd(evidence, [device for device in amd.devices if not device["integrated"]] or amd.devices)
        used = _under_one_override(_driven(finding.devices))
    else:
        gpu["backend"] = "cuda"
        finding = nvidia
        # A failing nvidia-smi may have listed only some of the cards.
        used = nvidia.devices if nvidia.problem else _driven(nvidia.devices)

    for device in used:
        device["used"] = True
        if device["build_arch"] and device["build_arch"] != device["arch"]:
            gpu["hsa_override"] = chips.override_for(device["build_arch"])
    gpu["archs"] = sorted({device["build_arch"] for device in used if device["build_arch"]})
    gpu["problem"] = finding.problem
    gpu["notes"] = list(dict.fromkeys(filter(None, [finding.detail, *gpu["notes"], *_remarks(gpu, finding)])))
    return gpu


def _standing(devices: list[Device]) -> tuple[tuple[bool, bool, bool], int]:
    """Rank a vendor by its best device (discrete, then known, then driven), then by how many are as good."""
    ranks = [(not device["integrated"], bool(device["arch"]), device["index"] is not None) for device in devices]
    best = max(ranks, default=(False, False, False))
    return best, ranks.count(best)


def _driven(devices: list[Device]) -> list[Device]:
    """Beside working cards, one that the driver does not list is passed through, hidden or broken."""
    return [device for device in devices if device["index"] is not None] or devices


def _under_one_override(devices: list[Device]) -> list[Device]:
    """The override applies to every GPU, so it can serve only cards that all run the same target."""
    known = [device for device in devices if device["arch"]]
    targets = {str(device["build_arch"]) for device in known}
    native = [device for device in known if device["build_arch"] == device["arch"]]
    if len(targets) < 2 or native == known:
        return devices
    newest = max(targets, key=lambda arch: int(arch[3:], 16))
    return native or [device for device in known if device["build_arch"] == newest]


def _remarks(gpu: Gpu, finding: Finding) -> list[str]:
    remarks = []
    for device in gpu["devices"]:
        name = device["name"] + (f" at {device['address']}" if device["address"] else "")
        if device["used"]:
            if device["arch"] is None:
                remarks.append(f"The target of {name} could not be detected. Name it in torchyard_archs.")
        elif device["integrated"] and device not in finding.devices:
            remarks.append(f"{name} is left out: it is integrated, and the host also has a discrete GPU.")
        elif device not in finding.devices:
            remarks.append(f"{name} is left out: one build serves one vendor. Set torchyard_backend to choose.")
        elif device["index"] is None and any(other["index"] is not None for other in finding.devices):
            remarks.append(f"{name} is left out: the driver does not list it.")
        else:
            remarks.append(f"{name} is left out: it cannot share one HSA_OVERRIDE_GFX_VERSION with the others.")
    return remarks
