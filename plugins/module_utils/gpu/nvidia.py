# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""NVIDIA GPUs: nvidia-smi outranks PCI ids, which outrank the product name."""

from __future__ import annotations

import re
from typing import NamedTuple

from . import chips
from .evidence import Evidence, Finding, PciGpu, complaint
from .model import Device, Flavour, Problem
from .names import NVIDIA_MODELS, model_of

# The second is for the 470 series and older, which reject a whole query that names compute_cap.
QUERIES = ("name,compute_cap,driver_version,pci.bus_id", "name,driver_version,pci.bus_id")

_VERSION = r"[0-9]{3,4}(?:\.[0-9]{1,3}){1,2}"
_UNAVAILABLE = r"\[[^],]*\]|N/A"
_ROW = re.compile(
    rf"(?P<name>[ -~]{{1,120}}?), *(?:(?P<capability>[^,]*), *)?(?P<driver>{_VERSION}), *"
    rf"(?:(?P<domain>[0-9A-Fa-f]{{4,8}}):(?P<slot>[0-9A-Fa-f]{{2}}:[0-9A-Fa-f]{{2}}\.[0-7])|{_UNAVAILABLE})"
)
_LOST_GPU = "unable to determine the device handle"

# Text first: the exit codes are only partly documented.
_MESSAGES: dict[str, Problem] = {
    "version mismatch": "driver_mismatch",
    "nvml: insufficient permissions": "no_permission",
    "blocked by the operating system": "no_permission",
    "couldn't communicate with the nvidia driver": "driver_not_loaded",
    "driver not loaded": "driver_not_loaded",
    "no devices were found": "tool_failed",
    _LOST_GPU: "tool_failed",
}
_CODES: dict[int | None, Problem] = {4: "no_permission", 9: "driver_not_loaded", 18: "driver_mismatch"}
_REMEDIES: dict[Problem, str] = {
    "driver_mismatch": "Reboot, so that the upgraded kernel module is loaded.",
    "no_permission": "Give this user access to /dev/nvidia*.",
    "driver_not_loaded": "Install or load the NVIDIA driver; Secure Boot can block it.",
    "tool_failed": "Run nvidia-smi on the host, and look for NVRM in the kernel log.",
}


class Row(NamedTuple):
    name: str
    capability: str | None
    driver: str
    address: str | None


def find_nvidia(evidence: Evidence) -> Finding:
    cards = {card.address: card for card in evidence.pci_gpus(chips.NVIDIA_VENDOR)}
    rows = _rows(evidence)
    devices = [_device(row, cards.get(row.address or ""), index) for index, row in enumerate(rows)]
    listed = {row.address for row in rows}
    devices += [_device(None, card, None) for address, card in cards.items() if address not in listed]

    answer = evidence.nvidia_smi
    if answer is None:
        if evidence.nvidia_module.strip():
            return Finding(devices, "tool_failed", "The NVIDIA driver is loaded but nvidia-smi is missing. Install it.")
        return Finding(devices, "driver_not_loaded", f"There is no nvidia-smi. {_REMEDIES['driver_not_loaded']}")
    said = f"{answer.stdout}\n{answer.stderr}".lower()
    # Status 14 only warns of a corrupt infoROM; the GPU computes.
    if rows and answer.code in (0, 14) and _LOST_GPU not in said:
        return Finding(devices)
    by_text = (problem for message, problem in _MESSAGES.items() if message in said)
    problem = next(by_text, _CODES.get(answer.code, "tool_failed"))
    has_driver = problem in ("driver_mismatch", "no_permission") or _LOST_GPU in said or evidence.nvidia_module.strip()
    if not devices and evidence.pci_is_blind and has_driver:
        # The driver loads only beside a GPU, so this host must not pass for one without.
        devices = [_device(None, None, None)]
    return Finding(devices, problem, f"nvidia-smi {complaint(answer).rstrip('.')}. {_REMEDIES[problem]}")


def driver_version(evidence: Evidence) -> str | None:
    versions = [row.driver for row in _rows(evidence)] + [evidence.nvidia_module.strip()]
    return versions[0] if re.fullmatch(_VERSION, versions[0]) else None


def driver_flavour(evidence: Evidence) -> Flavour | None:
    banner = re.search(r"^NVRM version: .*Kernel Module", evidence.nvidia_banner, re.MULTILINE)
    return None if banner is None else "open" if "Open Kernel" in banner[0] else "proprietary"


def _rows(evidence: Evidence) -> list[Row]:
    rows = []
    for line in evidence.nvidia_smi.stdout.splitlines() if evidence.nvidia_smi else []:
        row = _ROW.fullmatch(line.strip())
        if row:
            capability = re.fullmatch(r"([2-9]|1[0-9])\.[0-9]", row["capability"] or "")
            address = f"{int(row['domain'], 16):04x}:{row['slot'].lower()}" if row["domain"] else None
            rows.append(Row(row["name"], capability[0] if capability else None, row["driver"], address))
    return rows


def _name_on_pci(card: PciGpu | None) -> str:
    return (model_of(NVIDIA_MODELS, card.device) or f"NVIDIA GPU [{card.ids}]") if card else "NVIDIA GPU"


def _device(row: Row | None, card: PciGpu | None, index: int | None) -> Device:
    sources = {}
    arch = None
    if card:
        arch = chips.nvidia_arch(card.device)
        sources["pci"] = f"{arch or 'unknown'} ({card.ids})"
    if row:
        by_name = chips.nvidia_arch_by_name(row.name)
        arch = row.capability or arch or by_name
        sources["nvidia-smi"] = row.capability or f"{by_name or 'unknown'} (by name)"
    return Device(
        vendor="nvidia",
        name=row.name if row else _name_on_pci(card),
        address=row.address if row else card.address if card else None,
        arch=arch,
        build_arch=arch,
        integrated=False,
        used=False,
        index=index,
        sources=sources or {"nvidia-smi": "a driver, but no device"},
    )
