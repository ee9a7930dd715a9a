# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: lines_in_use
short_description: List the lines of releases that a host has switched to
version_added: 0.2.0
description: For a run that names no line.
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: What inspection found., type: dict, required: true}
"""

EXAMPLES = r"""
names: "{{ host | torchyard.gpu.lines_in_use | list }}"
"""

RETURN = r"""
_value: {description: "By each line's name, what to lay over the host's facts to describe it.", type: dict}
"""

from typing import Callable

from ..plugin_utils.report.lines import lines_in_use


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"lines_in_use": lines_in_use}
