#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: release_audit
short_description: Compare a release's files with the wheels that were installed
version_added: 0.2.0
description:
  - Hashes the files that the C(RECORD) of each such wheel lists, as the release's owner. Changes nothing.
  - What it finds does not fail the task. M(torchyard.gpu.release_verify) gives the verdict.
  - For the role C(deploy).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.prefix, torchyard.gpu.internal]
options:
  release:
    description: The release's description.
    type: dict
    required: true
  wheels:
    description: The file names of the wheels that were installed. By default those that the wheelhouse lists.
    type: list
    elements: str
  commands:
    description: The commands that the collection wrote itself, which are not compared.
    type: list
    elements: str
    default: []
  waived:
    description: The names of the checks to leave out.
    type: list
    elements: str
    default: []
  even_if_shared:
    description: With false, a release on a shared prefix is not hashed, and only RV(share) is returned.
    type: bool
    default: true
"""

EXAMPLES = r"""
- name: Compare a release's files with the wheels that were installed
  torchyard.gpu.release_audit:
    prefix: /opt/torchyard
    work_dir: /var/lib/torchyard
    owner: ml
    release: "{{ release }}"
"""

RETURN = r"""
checks:
  description: The checks, as M(torchyard.gpu.release_verify) returns them.
  returned: if the files were compared
  type: list
  elements: dict
share:
  description: A name that is the same on all hosts that would get the same checks, since they mount the same files.
  returned: on a shared prefix
  type: str
"""

from pathlib import Path
from typing import Any, Mapping

from ..module_utils.accounts import acting_as
from ..module_utils.files import digest
from ..module_utils.release import module
from ..module_utils.release.integrity import check_files
from ..module_utils.release.prefix import Prefix, ReleaseError


def work(params: Mapping[str, Any], prefix: Prefix, work_dir: Path, dry_run: bool) -> dict[str, Any]:
    path = prefix.releases / params["release"]["id"]
    if not (path / "release.json").exists():
        return {"checks": []}  # the verification names that
    share = {}
    if prefix.own_links():
        # Two servers can export a prefix under one path, and a device's number differs from host to host.
        status = (path / "release.json").stat()
        share["share"] = digest([str(path), status.st_ino, status.st_ctime_ns, params["wheels"], params["waived"]])
        if not params["even_if_shared"]:
            return share
    wheels = [*params["release"]["wheels"], *(params["wheels"] or ())]
    try:
        with acting_as(prefix.owner):
            return {**share, "checks": check_files(path, wheels, params["commands"], params["waived"])}
    except KeyError:
        raise ReleaseError(f"{prefix.owner} owns {path}, and has no account on this host. Create it.") from None


def main() -> None:
    options = {
        "release": {"type": "dict", "required": True},
        "wheels": {"type": "list", "elements": "str"},
        "commands": {"type": "list", "elements": "str", "default": []},
        "waived": {"type": "list", "elements": "str", "default": []},
        "even_if_shared": {"type": "bool", "default": True},
    }
    module.run(work, options)


if __name__ == "__main__":
    main()
