# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""AMD GPUs: the KFD topology outranks PCI ids, which outrank the enumerator."""

from __future__ import annotations

import re
from typing import Mapping

from . import chips
from .evidence import Evidence, Finding, PciGpu, complaint
from .model import Device
from .names import AMD_MODELS, model_of


def find_amd(evidence: Evidence) -> Finding:
    cards = [card for card in evidence.pci_gpus(chips.AMD_VENDOR) if card.device not in chips.AMD_WITHOUT_COMPUTE]
    devices = [_from_node(node, index, cards) for index, node in enumerate(_gpu_nodes(evidence.kfd_nodes))]
    driven = {device["address"] for device in devices}
    devices += [_from_card(card) for card in cards if card.address not in driven]

    enumerated = enumerated_archs(evidence.enumerator.stdout) if evidence.enumerator else []
    if devices:
        _add_enumerator(devices, enumerated)
    elif evidence.pci_is_blind and not evidence.kfd_nodes:
        # Anywhere else, a GPU that only the enumerator knows comes from a stale target list.
        devices = [_device(None, None, arch, index, {"enumerator": arch}) for index, arch in enumerate(enumerated)]

    for device in devices:
        arch = device["arch"] or ""
        device["name"] = device["name"].replace("GPU", arch or "GPU")
        device["integrated"] = bool(chips.INTEGRATED.fullmatch(arch))
        has_kernels = arch in evidence.rocblas_archs
        device["build_arch"] = arch if has_kernels else chips.SUBSTITUTES.get(arch, device["arch"])
    return Finding(devices)


def diagnose_amd(evidence: Evidence, devices: list[Device]) -> Finding:
    """Say why these devices, the ones that decide, cannot be used."""
    if all(device["index"] is None for device in devices):
        if None in evidence.kfd_nodes.values():
            return Finding(
                devices,
                "no_permission",
                "A device cgroup hides the GPU. Run in a job or a session that has been given a GPU.",
            )
        detail = "The GPU is on PCI but amdgpu does not drive it. Look for amdgpu and kfd in the kernel log."
        return Finding(devices, "driver_not_loaded", detail)
    if evidence.kfd_denied:
        detail = "This user cannot open /dev/kfd. Join the group that owns it, render or video, and log in again."
        return Finding(devices, "no_permission", detail)
    if evidence.enumerator and evidence.enumerator.code != 0 and not any(device["arch"] for device in devices):
        return Finding(devices, "tool_failed", f"rocm_agent_enumerator {complaint(evidence.enumerator)}")
    return Finding(devices)


def module_version(evidence: Evidence) -> str | None:
    version = re.match(r"[0-9]{1,3}(\.[0-9]{1,9}){1,3}", evidence.amdgpu_module.strip())
    return version[0] if version else None


def enumerated_archs(text: str) -> list[str]:
    """One target per GPU. Whole lines only, which leaves out gfx000, generic targets and messages."""
    lines = (re.fullmatch(rf"({chips.GFX_NAME})(:[a-z-]+[+-])*", line.strip()) for line in text.splitlines())
    return [line[1] for line in lines if line]


def _gpu_nodes(nodes: Mapping[str, str | None]) -> list[dict[str, int]]:
    """The properties of each GPU node, in the runtime's order."""
    found = []
    for name in sorted((name for name in nodes if re.fullmatch(r"[0-9]{1,6}", name)), key=int):
        lines = re.findall(r"^(\w+)[ \t]+([0-9]{1,20})[ \t\r]*$", nodes[name] or "", re.MULTILINE)
        node = {key: int(value) for key, value in lines}
        if node.get("simd_count") and node.get("vendor_id") == chips.AMD_VENDOR:
            found.append(node)
    return found


def _from_node(node: Mapping[str, int], index: int, cards: list[PciGpu]) -> Device:
    card = _card_of(node, cards)
    device_id = node.get("device_id")
    said = chips.gfx_name(node.get("gfx_target_version", 0))
    by_id = None if device_id is None else chips.amd_arch(device_id)
    sources = {"kfd": said or f"{by_id or 'unknown'} (by device id)"}
    arch = said or by_id
    if card:
        on_pci = _from_card(card)
        sources.update(on_pci["sources"])
        arch = arch or on_pci["arch"]
    return _device(card.address if card else _address(node), card.device if card else device_id, arch, index, sources)


def _address(node: Mapping[str, int], function_mask: int = 7) -> str | None:
    location = node.get("location_id")
    if location is None or location > 0xFFFF:
        return None
    return f"{node.get('domain', 0):04x}:{location >> 8:02x}:{location >> 3 & 31:02x}.{location & function_mask}"


def _card_of(node: Mapping[str, int], cards: list[PciGpu]) -> PciGpu | None:
    # A partition's number sits in the function bits, and old drivers do not tell the domain.
    for address in filter(None, (_address(node), _address(node, function_mask=0))):
        for card in cards:
            if card.address == address or ("domain" not in node and card.address.endswith(address[4:])):
                return card
    return None


def _from_card(card: PciGpu) -> Device:
    arch = chips.amd_arch(card.device)
    return _device(card.address, card.device, arch, None, {"pci": f"{arch or 'unknown'} ({card.ids})"})


def _add_enumerator(devices: list[Device], enumerated: list[str]) -> None:
    """Its lines name no device, so it settles an unknown chip only when one target is left unexplained."""
    if not enumerated:
        return
    unexplained = list(enumerated)
    for device in devices:
        if device["arch"] in unexplained:
            unexplained.remove(str(device["arch"]))
    for device in devices:
        if device["arch"] is None and len(set(unexplained)) == 1:
            device["arch"] = unexplained[0]
        agrees = device["arch"] in enumerated
        device["sources"]["enumerator"] = str(device["arch"]) if agrees else " ".join(sorted(set(enumerated)))


def _device(
    address: str | None, device_id: int | None, arch: str | None, index: int | None, sources: dict[str, str]
) -> Device:
    return Device(
        vendor="amd",
        name=model_of(AMD_MODELS, device_id) or "AMD GPU" + (f" [1002:{device_id:04x}]" if device_id else ""),
        address=address,
        arch=arch,
        build_arch=arch,
        integrated=False,
        used=False,
        index=index,
        sources=sources,
    )
