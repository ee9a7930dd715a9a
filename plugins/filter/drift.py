# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Notice that a host has changed under its release."""

from __future__ import annotations

DOCUMENTATION = r"""
name: drift
short_description: Say how a host has changed since it switched to a release
version_added: 0.1.0
description:
  - Compares the host's GPUs with those that it had then, and the release's toolkit with what is at its path now.
positional: host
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
"""

EXAMPLES = r"""
changes: "{{ host.release | torchyard.gpu.drift(host) }}"
"""

RETURN = r"""
_value:
  description: A sentence with cause and remedy for each change.
  type: list
  elements: str
"""

from collections import Counter
from typing import Any, Callable, Mapping, Sequence

from ..plugin_utils.planner.criteria import TOOLKITS, toolkit_release


def drift(release: Mapping[str, Any], host: Mapping[str, Any]) -> list[str]:
    changes = []
    record, backend = host.get("record") or {}, release["backend"]
    now = sorted(str(device["arch"]) for device in host["gpu"]["devices"] if device["used"])
    if backend != "cpu" and record.get("gpus", now) != now:
        changes.append(
            f"the host had {_counted(record['gpus'])} and now has {_counted(now)}; fix that, or run the build "
            "playbook to accept it"
        )
    if release.get("toolkit") and "inside" not in release:  # inspection does not look into a container
        there = [
            toolkit_release(backend, found["version"]) for found in host[backend] if found["path"] == release["toolkit"]
        ]
        if release[backend] not in there:
            changes.append(
                f"the release was made for {TOOLKITS[backend]} {release[backend]}, and {release['toolkit']} now holds "
                f"{there[0] if there else 'none'}; run the build playbook"
            )
    return changes


def _counted(archs: Sequence[str]) -> str:
    return ", ".join(f"{count} x {arch}" for arch, count in Counter(archs).items()) or "no GPU"


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"drift": drift}
