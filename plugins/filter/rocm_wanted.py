# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose a host's ROCm packages from those that its version has."""

from __future__ import annotations

DOCUMENTATION = r"""
name: rocm_wanted
short_description: Choose the ROCm packages that a plan needs
version_added: 0.2.0
description: [Serves the role rocm_packages.]
positional: plan, system
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: The role's rules for the planned ROCm., type: dict, required: true}
  plan: {description: The host's C(torchyard_plan)., type: dict, required: true}
  system: {description: The role's rules for the host's system., type: dict, required: true}
  extra: {description: More of ROCm's packages., type: list, elements: str, default: []}
  usecases: {description: What C(amdgpu-install) is to install., type: list, elements: str, default: []}
"""

RETURN = r"""
_value: {description: The fields of C(RocmWanted) in this file., type: dict}
"""

from typing import Any, Callable, Mapping, Sequence, TypedDict

from ..plugin_utils.model.plan import Plan


class RocmWanted(TypedDict):
    toolkit: list[str]  # what the role installs itself
    for_installer: list[str]  # only amdgpu-install knows what a use case means, so the role's own list stands for it
    cxx_headers: list[str]


def rocm_wanted(
    layout: Mapping[str, Any],
    plan: Plan,
    system: Mapping[str, Any],
    extra: Sequence[str] = (),
    usecases: Sequence[str] = (),
) -> RocmWanted:
    def versioned(names: Sequence[str]) -> list[str]:
        return [name + layout["suffix"] for name in names]

    own = [*layout["runtime"], *(layout["headers"] if plan["needs_headers"] else [])]
    return RocmWanted(
        toolkit=[*versioned([*(layout["beyond_usecases"] if usecases else own), *extra]), *layout["system"]],
        for_installer=["amdgpu-install", *versioned(own)] if usecases else [],
        cxx_headers=[] if plan["method"] == "container" else system["cxx_headers"],
    )


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"rocm_wanted": rocm_wanted}
