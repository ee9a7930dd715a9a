# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decide which ROCm /opt/rocm and the search paths lead to."""

from __future__ import annotations

DOCUMENTATION = r"""
name: rocm_default
short_description: Decide which of a host's ROCm versions is its default
version_added: 0.2.0
description:
  - The default stays where it is, unless it is replaced or O(make_default) moves it.
  - A host's only ROCm is its default.
positional: toolkit, make_default, after
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: What M(torchyard.gpu.rocm_install_info) found before any change., type: dict, required: true}
  toolkit: {description: The plan's toolkit., type: dict, required: true}
  make_default: {description: Whether the user wants the planned ROCm as the default., type: bool, required: true}
  after: {description: What that module found after the install., type: dict}
"""

RETURN = r"""
_value:
  description: The fields of C(Default) in this filter's source.
  type: dict
"""

from typing import Any, Callable, Mapping, TypedDict

from ..plugin_utils.model.plan import Toolkit

Found = Mapping[str, Any]


class Default(TypedDict):
    others: list[str]  # the ROCm folders that stay beside the planned one
    is_another: bool  # /opt/rocm leads to a ROCm that stays
    is_planned: bool  # the planned ROCm is to be the default
    link_is_in_the_way: bool  # TheRock unpacks into /opt/rocm, which is a link to an older ROCm
    alternatives_to_set: dict[str, str]
    link_to_set: str | None  # the target for /opt/rocm, if no alternative sees to it


def rocm_default(before: Found, toolkit: Toolkit, make_default: bool, after: Found | None = None) -> Default:
    own = [toolkit["path"], *toolkit["replaces"]]
    others = [prefix for prefix in before["prefixes"] if prefix not in own]
    is_another = before["default"] not in [None, *own]
    in_the_way = toolkit["path"].startswith("/opt/rocm/") and before["link"] is not None and not before["present"]
    is_planned = make_default or in_the_way or before["default"] in own or not (others or is_another)
    alternatives, link = {}, None
    if after and after["present"]:
        selection = after["own_alternatives"] if is_planned else before["alternatives"]
        gone = [] if is_planned else toolkit["replaces"]
        alternatives = {
            name: path
            for name, path in selection.items()
            if after["alternatives"].get(name, path) != path and "/".join(path.split("/")[:3]) not in gone
        }
        link = _link(toolkit["path"] if is_planned else before["default"], selection.get("rocm"), after)
    return Default(
        others=others,
        is_another=is_another,
        is_planned=is_planned,
        link_is_in_the_way=in_the_way,
        alternatives_to_set=alternatives,
        link_to_set=link,
    )


def _link(default: str | None, selected: str | None, after: Found) -> str | None:
    alternative_leads_there = after["link"] == "/etc/alternatives/rocm" and selected == default
    is_directory = after["link"] is None and after["default"] is not None
    return None if default == after["default"] or alternative_leads_there or is_directory else default


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"rocm_default": rocm_default}
