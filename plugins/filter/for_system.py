# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Look up a system's names and paths by its labels."""

from __future__ import annotations

DOCUMENTATION = r"""
name: for_system
short_description: Merge the rows that apply to a host's system
version_added: 0.2.0
description:
  - A row with C(only) applies to the systems that have one of those labels in C(torchyard_plan.os.labels). A row with
    C(since) applies from that O(version) on. A later row replaces the keys of an earlier one.
  - Text may name in braces another key, any keyword argument, or a field of the plan such as C({os.vendor_tag}).
    They are searched in that order. Braces in an argument or in the plan stay as they are.
  - A list's item that names a list is repeated for each member. If there is none, the item loses the name and a hyphen
    before it, and is dropped if nothing else is left.
positional: plan
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input:
    description: The rows, general before specific and old before new.
    type: list
    elements: dict
    required: true
  plan:
    description: The host's C(torchyard_plan).
    type: dict
    required: true
  version:
    description: What C(since) is compared with.
    type: str
"""

EXAMPLES = r"""
rows:
  - {packages: ["gcc-{compiler.major}", "{headers}"], headers: ["linux-headers-{kernel}"]}
  - {only: [yum], headers: [kernel-devel]}
names: "{{ rows | torchyard.gpu.for_system(torchyard_plan, kernel='6.8.0') }}"
"""

RETURN = r"""
_value:
  description: The merged keys, filled in.
  type: dict
"""

from typing import Any, Callable, Mapping

from ..plugin_utils.planner.system_rows import Rows, filled, merged


def for_system(rows: Rows, plan: Mapping[str, Any], **names: Any) -> dict[str, Any]:
    version = None if names.get("version") is None else str(names["version"])
    return filled(merged(rows, plan["os"]["labels"], version), names, plan)


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"for_system": for_system}
