# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read a role's setting as the settings reader does."""

from __future__ import annotations

DOCUMENTATION = r"""
name: switch
short_description: Make true or false of a switch as people type it
version_added: 0.2.0
description:
  - An argument spec accepts V(y), or V(true) and a space, which P(ansible.builtin.bool#filter) takes for false.
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input:
    description: A boolean, or text.
    type: raw
    required: true
"""

EXAMPLES = r"""
hold: "{{ rocm_packages_hold | torchyard.gpu.switch }}"
"""

RETURN = r"""
_value:
  description: Whether it is on.
  type: bool
"""

from typing import Callable

from ..plugin_utils.settings.values import switch


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"switch": switch}
