# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: line_path
short_description: Give the directory of a host's line of releases
version_added: 0.2.0
description: That is the prefix itself, unless the line has a name.
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: What inspection found., type: dict, required: true}
"""

EXAMPLES = r"""
current: "{{ host | torchyard.gpu.line_path }}/current"
"""

RETURN = r"""
_value: {description: The path., type: str}
"""

from typing import Callable

from ..module_utils.host.model import Host
from ..module_utils.release.prefix import Prefix


def line_path(host: Host) -> str:
    return str(Prefix(host["prefix"]["path"], host["owner"]["name"], host.get("release_name")).path)


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"line_path": line_path}
