# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: success
short_description: Describe a host that came through its wave, for the report
version_added: 0.2.0
description: A host to which nothing was deployed, as in a dry run, ends C(planned).
positional: todo
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: "What the deploying role published, or null.", type: dict, required: true}
  todo: {description: What is left for the operator., type: list, elements: str, required: true}
"""

EXAMPLES = r"""
outcome: "{{ deploy_outcome | torchyard.gpu.success(rocm_packages_todo) }}"
"""

RETURN = r"""
_value: {description: The host's outcome., type: dict}
"""

from typing import Callable

from ..plugin_utils.report.outcome import success


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"success": success}
