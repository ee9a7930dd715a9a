# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Plan the images of a run: one for each build, baked by one of the hosts that would get it."""

from __future__ import annotations

from typing import Collection, Mapping

from ..model.plan import Verdict
from ..model.settings import Settings
from .fleet import Inspected, plan_fleet
from .inside import obstacles
from .systems import INNER_SYSTEMS
from .verdicts import ended

# playbooks/image.yml sets these. The release is installed there on the host, copied into the image, and deleted.
PREFIX, WORK_DIR = "/opt/torchyard-image", "/var/lib/torchyard-image"


def plan_images(hosts: Mapping[str, Inspected], inventory: Collection[str]) -> dict[str, Verdict]:
    """An image is a release inside a container, of the host's own system unless its plan names another."""
    verdicts, inside = plan_fleet(hosts, inventory), {}
    for name, inspected in hosts.items():
        plan, reading = verdicts[name]["plan"], inspected.reading
        if plan and reading:
            system = plan["inside"] or plan["os"]["release"]
            if reason := _unfit(reading["settings"], system):
                verdicts[name] = ended("refused", reason)
            else:
                settings: Settings = {**reading["settings"], "inside": system}
                inside[name] = inspected._replace(reading={**reading, "settings": settings})
    builds = {name: plan["stock"] for name in inside if (plan := verdicts[name]["plan"])}
    verdicts.update(plan_fleet(inside, inventory))

    bakers: dict[str, str] = {}
    for name in inside:
        if plan := verdicts[name]["plan"]:
            if plan["builder"] or plan["collector"]:
                verdicts[name] = ended("refused", _lacks_wheels(plan["inside"], plan["stock"] == builds[name]))
            else:
                bakers.setdefault(builds[name], name)
    for name, build in builds.items():  # a host without Podman need not be refused if another does its work
        if bakers.get(build, name) != name:
            verdicts[name] = ended("skipped", f"{bakers[build]} makes the image for this host's build.")
    return verdicts


def _unfit(settings: Settings, system: str) -> str | None:
    if (settings["prefix"], settings["work_dir"]) != (PREFIX, WORK_DIR) or settings["release_name"]:
        names = "torchyard_prefix, torchyard_work_dir and torchyard_release_name"
        return f"An image has a prefix of its own. Leave {names} off the command line."
    if settings["update"]:
        return "An image holds what the wheelhouse has. Use torchyard_update with the build playbook, and not here."
    if clashes := list(obstacles(settings)):
        return f"An image cannot hold what belongs to the host, which rules out {' and '.join(clashes)}."
    if system not in INNER_SYSTEMS:
        return f"No image of {system} is known. Build with torchyard_inside set to one of {', '.join(INNER_SYSTEMS)}."
    return None


def _lacks_wheels(system: str | None, is_hosts_build: bool) -> str:
    if is_hosts_build:
        return "The wheelhouse lacks the wheels for its image, and nothing is compiled here. Run the build playbook."
    return (
        f"This host's build depends on software that is installed on the host, so an image of a bare {system} needs "
        f"another build. Run the build playbook with torchyard_inside: {system} and --tags build."
    )
