#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: release_install
short_description: Install a release as its owner
version_added: 0.1.0
description:
  - Checks each file's SHA-256, makes a virtual environment, installs exactly these wheels with no index, writes the
    release's own files, and marks it complete. Starts over if an earlier install broke off, or the prefix has moved.
  - Of a release that is there, it only restores the own files that are missing or cut short.
  - Changes nothing if a file that the collection did not make is in the way.
  - Holds a lock, so that runs and hosts that share a prefix install a release once.
  - A developer's environment exists already, and only gets the files.
  - For the role C(deploy).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.prefix, torchyard.gpu.internal]
attributes:
  check_mode: {support: none}
options:
  release:
    description: The release's description.
    type: dict
    required: true
  directory:
    description: Where the files are. It is deleted afterwards. Without it, a release is only repaired.
    type: path
  files:
    description: SHA-256 by file name.
    type: dict
    default: {}
  texts:
    description: The content of the release's own files, by their path in it.
    type: dict
    required: true
  switch:
    description: Whether the release is to become current, so that a foreign file in the place of a link is in the way.
    type: bool
    default: false
  shared:
    description: Whether other hosts mount this prefix. They are then told that this host needs the release.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Install a release as its owner
  torchyard.gpu.release_install:
    prefix: /opt/torchyard
    work_dir: /var/lib/torchyard
    owner: ml
    release: "{{ release }}"
    texts: {bin/activate: "{{ activate }}"}
"""

RETURN = r"""
present:
  description: Whether the release is complete now.
  returned: success
  type: bool
set_aside:
  description: The new paths of the copied or moved files that were in the way.
  returned: success
  type: list
  elements: str
"""

from pathlib import Path
from typing import Any, Mapping

from ..module_utils.files import delete_abandoned, delete_tree
from ..module_utils.release import module
from ..module_utils.release.install import describe, install, repair
from ..module_utils.release.links import Links
from ..module_utils.release.ownership import refuse_obstacles
from ..module_utils.release.prefix import INCOMING, Prefix


def work(params: Mapping[str, Any], prefix: Prefix, work_dir: Path, dry_run: bool) -> dict[str, Any]:
    release, texts, directory = params["release"], params["texts"], params["directory"]
    if release["method"] == "develop":
        refuse_obstacles(prefix, [prefix.path / "develop"])
        return {"changed": describe(prefix.path / "develop", release, texts), "present": True, "set_aside": []}
    links = Links(prefix, work_dir, params["shared"], dry_run)
    try:
        links.check(release["id"], params["switch"])
        links.claim(release["id"])
        if directory:
            files = {Path(directory, name): checksum for name, checksum in params["files"].items()}
            found = install(prefix, release, files, texts)
        else:
            found = repair(prefix, release, texts)
    finally:
        if directory and Path(directory).parent == work_dir / INCOMING:
            delete_tree(directory)
        delete_abandoned(work_dir / INCOMING, "[0-9]*[0-9]")
    changed = found.changed or links.changed
    return {"changed": changed, "present": found.present, "set_aside": list(map(str, found.set_aside))}


def main() -> None:
    options = {
        "release": {"type": "dict", "required": True},
        "directory": {"type": "path"},
        "files": {"type": "dict", "default": {}},
        "texts": {"type": "dict", "required": True},
        "switch": {"type": "bool", "default": False},
        "shared": {"type": "bool", "default": False},
    }
    module.run(work, options, supports_check_mode=False)


if __name__ == "__main__":
    main()
