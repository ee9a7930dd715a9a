# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decide whether the host gets a kernel driver, and which."""

from __future__ import annotations

from typing import Iterator, NamedTuple, Sequence

from ...module_utils.gpu.model import Fabric, Flavour
from ...module_utils.host.model import Host
from ..model.plan import DriverBranches
from ..model.settings import Settings
from . import catalogue
from .amd_driver import amdgpu_too_old
from .choice import Choice
from .findings import DEPLOY_ROLES, Finding, firm_refusal, refusal, refusals_in, warning
from .nvidia_driver import cards_in_use, choose_nvidia_driver, fit_of, why_not_installed
from .systems import System
from .targets import VENDORS
from .versions import below

_DRIVER_ROLES = frozenset(["rocm_packages", "cuda_toolkit"])
_FABRIC_MANAGER = warning(
    "The GPUs are joined by NVSwitches, so NVIDIA's Fabric Manager will be installed and started."
)


class Driver(NamedTuple):
    """The plan explains the fields."""

    install: bool
    findings: list[Finding]
    flavour: Flavour | None = None
    branches: DriverBranches | None = None
    nvswitch: Fabric | None = None


def decide_driver(choice: Choice, archs: Sequence[str], system: System, settings: Settings, host: Host) -> Driver:
    toolkit = choice.pair.toolkit
    if toolkit is None:
        return Driver(False, [])
    if choice.pair.backend == "cuda":
        return _for_nvidia(toolkit, archs, system, settings, host)
    return _for_amd(toolkit, choice, system, settings, host)


def kept_driver(choice: Choice, outer: System, settings: Settings, host: Host) -> Driver:
    """Judge the driver of a host whose container is to use it. Nothing of it is installed."""
    backend, toolkit, gpu = choice.pair.backend, choice.pair.toolkit, host["gpu"]
    if toolkit is None or gpu["backend"] != backend or settings["verify"] != "device":
        return Driver(False, [])
    if gpu["problem"] == "driver_not_loaded":
        remedy = "A container uses the host's driver, so load it, or install it from the system's own packages."
        return Driver(False, [refusal(f"{_not_loaded(host)} {remedy}", DEPLOY_ROLES)])
    findings = _of_a_loaded_driver({**settings, "system_packages": False}, host)
    if backend == "rocm" and (too_old := amdgpu_too_old(toolkit, outer, host)):
        findings.append(warning(f"{too_old} Boot a newer kernel."))
    return Driver(False, findings)


def _is_allowed(settings: Settings) -> bool:
    return "driver" in settings["allow"] and settings["system_packages"]


def _consent(settings: Settings, words: str = "driver and reboot") -> str:
    more = "" if settings["system_packages"] else " and set torchyard_system_packages: true"
    return f"add {words} to torchyard_allow{more}"


def _for_nvidia(cuda: str, archs: Sequence[str], system: System, settings: Settings, host: Host) -> Driver:
    gpu, allowed = host["gpu"], _is_allowed(settings)
    chosen, barred = choose_nvidia_driver(cuda, archs, system, host), why_not_installed(system, host)
    left_alone = Driver(False, [], chosen.flavour, chosen.branches)
    if settings["os"]:
        return left_alone._replace(install=allowed, findings=[*filter(None, [barred]), *chosen.findings] * allowed)
    if gpu["backend"] != "cuda":
        return left_alone
    version, loaded = gpu["driver_version"], gpu.get("driver_flavour")
    too_old = version is not None and below(version, catalogue.cuda_row(cuda).driver)
    wrong_kind = gpu["problem"] == "tool_failed" and bool(loaded) and loaded not in fit_of(cards_in_use(host)).flavours
    missing = gpu["problem"] == "driver_not_loaded" or wrong_kind
    verifies = settings["verify"] == "device"
    if allowed and (too_old or missing):
        if barred:
            return left_alone._replace(findings=[barred if verifies else warning(barred.text)])
        findings = [*chosen.findings, *_obstacles(settings, host), *[_FABRIC_MANAGER] * bool(gpu.get("fabric"))]
        return left_alone._replace(install=True, findings=findings, nvswitch=gpu.get("fabric"))

    if missing:
        cannot = [barred] if barred else refusals_in(chosen.findings)
        remedy = f"Its cards need {chosen.title}. Load that driver, or {_consent(settings)} to have it installed."
        cause = f"NVIDIA's {loaded} modules are loaded, and cannot start the GPU." if wrong_kind else _not_loaded(host)
        findings = [refusal(f"{cause} {cannot[0].text if cannot else remedy}", DEPLOY_ROLES)]
    else:
        findings = _of_a_loaded_driver(settings, host)
    settled = not missing and gpu["problem"] != "driver_mismatch"
    idle_switches = gpu.get("fabric") if settled and not gpu.get("fabric_manager_runs") else None
    if idle_switches and allowed and version and not barred:
        return left_alone._replace(findings=[*findings * verifies, _FABRIC_MANAGER], nvswitch=idle_switches)
    if idle_switches:
        offer = "" if barred else f", or {_consent(settings, 'driver')} to have that done"
        text = (
            "The GPUs are joined by NVSwitches and no Fabric Manager was seen running, so CUDA may fail with error "
            f"802. Install it at the driver's version and start the service nvidia-fabricmanager{offer}."
        )
        findings.append(warning(text))
    return left_alone._replace(findings=findings * verifies)


def _for_amd(rocm: str, choice: Choice, system: System, settings: Settings, host: Host) -> Driver:
    gpu, allowed, verifies = host["gpu"], _is_allowed(settings), settings["verify"] == "device"
    if settings["os"] or gpu["backend"] != "rocm":
        return Driver(allowed and bool(settings["os"]), [])
    if gpu["problem"] == "driver_not_loaded":
        if allowed and not gpu.get("wsl"):
            return Driver(True, list(_obstacles(settings, host)))
        text = f"{_not_loaded(host)} Load it, or {_consent(settings)} to have it installed."
        return Driver(False, [refusal(text, DEPLOY_ROLES)] * verifies)

    findings, too_old = _of_a_loaded_driver(settings, host) * verifies, amdgpu_too_old(rocm, system, host)
    has_dkms = choice.toolkit_source != "distribution" and not gpu.get("wsl")
    if settings["amdgpu_dkms"] and (too_old or not gpu.get("amdgpu_version")):
        if allowed and has_dkms:
            return Driver(True, [*findings, *_obstacles(settings, host)])
        lack = _consent(settings) if has_dkms else "unset it: neither WSL nor a distribution's ROCm has that module"
        text = f"torchyard_amdgpu_dkms asks for AMD's kernel module. To go on, {lack}."
        return Driver(False, [*findings, firm_refusal(text, _DRIVER_ROLES)])
    if not too_old:
        return Driver(False, findings)
    # A driver that works stays beside a release, and under a desktop's integrated GPU, unless the user asks.
    deployed = host["release"] is not None or any(line["release"] for line in host.get("other_lines", []))
    in_service = deployed and not settings["update"]
    discrete = any(device["used"] and not device["integrated"] for device in gpu["devices"])
    if allowed and has_dkms and discrete and not in_service and not host["secure_boot"]:
        return Driver(True, [*findings, warning(f"{too_old} AMD's module replaces it."), *_obstacles(settings, host)])
    dkms = "set torchyard_amdgpu_dkms: true" + ("" if allowed else f" and {_consent(settings)}")
    remedy = f"Boot a newer kernel{f', or {dkms}' if has_dkms else ''}."
    return Driver(False, [*findings, *[warning(f"{too_old} {remedy}")] * verifies])


def _notes(host: Host) -> str:
    return "".join(f" {note}" for note in host["gpu"].get("notes", []))


def _not_loaded(host: Host) -> str:
    cause = " Secure Boot is on, which blocks an unsigned driver." if host["secure_boot"] else ""
    return f"The {VENDORS[host['gpu']['backend']]} driver is not loaded.{cause}{_notes(host)}"


def _of_a_loaded_driver(settings: Settings, host: Host) -> list[Finding]:
    backend, problem = host["gpu"]["backend"], host["gpu"]["problem"]
    if problem == "driver_mismatch":
        text = f"The {VENDORS[backend]} driver and its libraries differ, as after an upgrade. Reboot the host."
        return [refusal(text, DEPLOY_ROLES)]
    if problem == "no_permission":
        if backend == "rocm" and settings["system_packages"]:
            return []  # rocm_packages adds the owner to the groups
        return [warning(f"{host['login']['name']} may not open the GPU, so verification may fail.{_notes(host)}")]
    if problem == "tool_failed":
        return [warning(f"The {VENDORS[backend]} tools failed, so verification may fail too.{_notes(host)}")]
    return []


def _obstacles(settings: Settings, host: Host) -> Iterator[Finding]:
    if host["secure_boot"]:
        yield refusal(
            "Secure Boot is on and would block the driver that is to be installed. Turn it off in the firmware, or "
            "enrol a signing key for DKMS and set torchyard_force: true.",
            _DRIVER_ROLES,
        )
    if "reboot" not in settings["allow"]:
        yield warning("The new driver needs a reboot. Add reboot to torchyard_allow, or reboot and run again.")
