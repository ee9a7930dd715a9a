# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Say where a release lies on a host, and what its files say."""

from __future__ import annotations

DOCUMENTATION = r"""
name: placed
short_description: Derive the paths and variables of a release on one host
version_added: 0.2.0
description:
  - Gives the role C(deploy) and its templates all that follows from a release's description.
positional: host, switch
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input:
    description: The release's description.
    type: dict
    required: true
  host:
    description: What inspection found.
    type: dict
    required: true
  switch:
    description: Whether the release may become current.
    type: bool
    default: true
"""

EXAMPLES = r"""
target: "{{ host.previous_release | torchyard.gpu.placed(host) }}"
"""

RETURN = r"""
_value:
  description: See C(Placed) in this filter's source.
  type: dict
"""

from typing import Callable, TypedDict

from ..module_utils.files import FORMAT
from ..module_utils.host.model import Host
from ..module_utils.release.layout import checkout_with_binaries, has_commands, torch_series
from ..module_utils.release.model import HostRecord, PrefixState, Release
from ..module_utils.release.prefix import Prefix
from ..plugin_utils.planner.projects import core_members


class Placed(TypedDict):
    release: Release
    name: str | None  # of its line
    develops: bool
    matches: bool  # the host has this very release in use, and it needs no install
    switches: bool  # it is current when the run ends
    path: str
    entrance: str  # the path that users are told
    site_packages: str  # relative to `path`
    variables: dict[str, str]
    changed_variables: list[str]  # what `activate` changes, and `deactivate` puts back. conda sees to PATH itself
    pins: list[str]
    commands: dict[str, str]  # the module that each runs. Empty before the revision that brought them
    record: HostRecord


def placed(release: Release, host: Host, switch: bool = True) -> Placed:
    name, develops = host.get("release_name"), release["method"] == "develop"
    prefix = Prefix(host["prefix"]["path"], release["owner"], name).path
    in_use = host["develop"] if develops else host["release"]
    state = host.get("prefix_state") or PrefixState(current=None, damage={}, flaws=[], obstacles={})
    is_current = release["id"] in (in_use and in_use.get("id"), state["current"])
    path = f"{prefix}/develop" if develops else f"{prefix}/releases/{release['id']}"
    site_packages, environment = f"lib/python{release['python']}/site-packages", release["environment"]
    checkout = checkout_with_binaries(release) if has_commands(release) else release["checkout"]
    torch_home = checkout or f"{path}/{site_packages}"
    variables = {"Torch_DIR": f"{torch_home}/torch/share/cmake/Torch"} if "torch" in release["versions"] else {}
    variables.update(environment["set"])
    members = {**core_members(), **release.get("extensions", {})}
    gpus = sorted(str(device["arch"]) for device in host["gpu"]["devices"] if device["used"])
    return {
        "release": release,
        "name": name,
        "develops": develops,
        "matches": is_current and ("develop" if develops else "current") not in state["damage"],
        "switches": switch or is_current,
        "path": path,
        "entrance": f"{prefix}/current" if (switch or is_current) and not develops else path,
        "site_packages": site_packages,
        "variables": variables,
        "changed_variables": list(dict.fromkeys([*variables, *environment["default"], "LD_LIBRARY_PATH"])),
        "pins": [f"{members[one]['distribution']}=={version}" for one, version in release["versions"].items()],
        "commands": _commands(release) if has_commands(release) else {},
        "record": {"format": FORMAT, "gpus": gpus},
    }


def _commands(release: Release) -> dict[str, str]:
    """ensurepip makes no plain `pip`, and a package that is inherited has its commands beside another Python."""
    commands = dict.fromkeys(["pip", "pip3", f"pip{release['python']}"], "pip")
    if release["method"] == "installed" and torch_series(release) >= (1, 10):
        commands["torchrun"] = "torch.distributed.run"
    return commands


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"placed": placed}
