# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: all_lines
short_description: Make one outcome of those of a host's lines of releases
version_added: 0.2.0
description: The host fails if any line does.
positional: host
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: The outcomes by the line's name., type: dict, required: true}
  host: {description: What inspection found., type: dict, required: true}
"""

EXAMPLES = r"""
outcome: "{{ outcomes | torchyard.gpu.all_lines(host) }}"
"""

RETURN = r"""
_value: {description: The host's outcome., type: dict}
"""

from typing import Callable

from ..plugin_utils.report.lines import all_lines


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"all_lines": all_lines}
