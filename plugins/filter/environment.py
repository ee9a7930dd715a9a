# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read a role's variables for an environment as people type them."""

from __future__ import annotations

DOCUMENTATION = r"""
name: environment
short_description: Make a mapping of a mapping, or of text such as A=1 B=x
version_added: 0.2.0
description:
  - An argument spec accepts text for a mapping, as INI or C(-e) gives it, but hands the role that same text.
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input:
    description: A mapping, or text.
    type: raw
    required: true
"""

EXAMPLES = r"""
env: "{{ deploy_env | torchyard.gpu.environment }}"
"""

RETURN = r"""
_value:
  description: The values by their names.
  type: dict
"""

from typing import Callable

from ..plugin_utils.settings.values import environment


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"environment": environment}
