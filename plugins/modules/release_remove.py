#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: release_remove
short_description: Remove a host's releases
version_added: 0.1.0
description:
  - Deletes one line's releases, links and module files, unless a process uses one.
  - The conda Pythons and toolkits go with the line that has no name, if no other is left.
  - Leaves every file that the collection did not make.
  - On a shared prefix it deletes this host's links, and the rest only when no other host is left.
  - For the role C(deploy).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.prefix, torchyard.gpu.internal]
options:
  shared:
    description: Whether other hosts mount this prefix. One that was shared before stays so.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Remove a host's releases
  torchyard.gpu.release_remove:
    prefix: /opt/torchyard
    work_dir: /var/lib/torchyard
    owner: ml
"""

RETURN = r"""
removed:
  description: The paths that were deleted.
  returned: success
  type: list
  elements: str
foreign:
  description: The paths that stay, since the collection did not make them.
  returned: success
  type: list
  elements: str
lines:
  description: The names of this host's other lines of releases, which stay. The one without a name is V(current).
  returned: success
  type: list
  elements: str
hosts:
  description: The files that name the other hosts of a shared prefix. While there is one, the releases stay.
  returned: success
  type: list
  elements: str
"""

from pathlib import Path
from typing import Any, Mapping

from ..module_utils.release import module
from ..module_utils.release.prefix import PLAIN, Prefix
from ..module_utils.release.removal import lines_that_stay, not_ours, remove_all
from ..module_utils.release.usage import is_shared, other_hosts


def work(params: Mapping[str, Any], prefix: Prefix, work_dir: Path, dry_run: bool) -> dict[str, Any]:
    shared = params["shared"] or is_shared(prefix)
    foreign = not_ours(prefix)
    removed = remove_all(prefix, work_dir, dry_run, shared)
    hosts = list(map(str, other_hosts(prefix))) if shared else []
    lines = [line.name or PLAIN for line in lines_that_stay(prefix)]
    return {"changed": bool(removed), "removed": removed, "foreign": foreign, "hosts": hosts, "lines": lines}


def main() -> None:
    module.run(work, {"shared": {"type": "bool", "default": False}})


if __name__ == "__main__":
    main()
