# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""See that a host which is served inside a container has an engine, or may be given one, and room for the system."""

from __future__ import annotations

from typing import Iterator

from ...module_utils.host.model import Directory, Host
from ..model.plan import KeyedPlan
from ..model.settings import Settings
from . import sizes
from .findings import DEPLOY_ROLES, Finding, firm_refusal, warning
from .host_checks import has_release


def engine_findings(plan: KeyedPlan, settings: Settings, host: Host) -> Iterator[Finding]:
    """`host` is the host itself. One that was only described or probed is taken to have all that is needed."""
    if not plan["inside"]:
        return
    lack = f"The work is to be done inside a container of {plan['inside']}, and the host has no Podman."
    if not host.get("podman", True):
        if host["package_manager"] is None:
            yield firm_refusal(f"{lack} Install its package podman, and run again.", DEPLOY_ROLES)
        elif "engine" not in settings["allow"]:
            yield firm_refusal(f"{lack} Install it, or add engine to torchyard_allow.", DEPLOY_ROLES)
    if "fabric" in plan["checks"] and not host.get("apptainer", True):
        yield firm_refusal(
            "The check fabric leaves a listener running, and Podman would end it with its container. "
            "Install Apptainer on the host, or take fabric out of torchyard_checks.",
            DEPLOY_ROLES,
        )
    if "systems_dir" in host and not has_release(plan, host):
        yield from _room(plan, host["systems_dir"])


def _room(plan: KeyedPlan, directory: Directory) -> Iterator[Finding]:
    """Only a warning, since an old toolkit is far smaller than a new one."""
    has_packages = plan["toolkit"] and plan["toolkit"]["source"] not in ("bundled", "conda")
    needed_gb = sizes.INNER_SYSTEM_GB + (sum(sizes.TOOLKIT[plan["backend"]]) if has_packages else 0)
    if directory["free_mb"] is not None and directory["free_mb"] / 1024 < needed_gb:
        yield warning(
            f"{directory['path']} has {directory['free_mb'] / 1024:.1f} GB of disk free, and {plan['inside']} with "
            f"its packages can take {needed_gb:g} GB. Free some, or mount a larger disk there."
        )
