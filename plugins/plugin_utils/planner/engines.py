# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""See that a host which is served inside a container has an engine, or may be given one."""

from __future__ import annotations

from ...module_utils.host.model import Host
from ..model.settings import Settings
from .findings import DEPLOY_ROLES, Finding, firm_refusal


def engine_findings(settings: Settings, host: Host) -> list[Finding]:
    """`host` is the host itself. One that was only described or probed is taken to have Podman."""
    if not settings["inside"] or host.get("podman", True):
        return []
    lack = f"The work is to be done inside a container of {settings['inside']}, and the host has no Podman."
    if host["package_manager"] is None:
        return [firm_refusal(f"{lack} Install its package podman, and run again.", DEPLOY_ROLES)]
    if "engine" not in settings["allow"]:
        return [firm_refusal(f"{lack} Install it, or add engine to torchyard_allow.", DEPLOY_ROLES)]
    return []
