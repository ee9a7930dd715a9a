#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: source_info
short_description: Identify a checkout, a source archive or a source distribution, or list a repository's refs
version_added: 0.1.0
description:
  - Reads every source file, so uncommitted changes count. Leaves out C(.git) and what a build leaves.
  - For M(torchyard.gpu.resolve_source).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  path:
    description: The checkout or the archive.
    type: path
  remote:
    description: In place of O(path), the arguments of C(list_refs) in C(builder/sources.py), as JSON.
    type: str
  sdist:
    description: In place of O(path), the arguments of C(identify) in C(builder/sdists.py), as JSON.
    type: str
"""

EXAMPLES = r"""
- name: Take a digest of a checkout
  torchyard.gpu.source_info:
    path: /home/ml/pytorch
"""

RETURN = r"""
digest:
  description: Forty hexadecimal digits; for a source distribution, its version and its checksum.
  returned: with O(path) or O(sdist)
  type: str
answer:
  description: The exit status of C(git ls-remote), its listing and its complaints.
  returned: with O(remote)
  type: list
  elements: raw
"""

import json
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.builder.model import BuildError
from ..module_utils.builder.own_source import digest_of
from ..module_utils.builder.sdists import identify
from ..module_utils.builder.sources import list_refs
from ..module_utils.redact import redact


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path"},
            "remote": {"type": "str", "no_log": True},
            "sdist": {"type": "str", "no_log": True},
        },
        required_one_of=[("path", "remote", "sdist")],
        supports_check_mode=True,
    )
    try:
        if module.params["remote"]:
            status, listing, complaint = list_refs(*json.loads(module.params["remote"]))
            module.exit_json(changed=False, answer=[status, listing, redact(complaint)])
        if module.params["sdist"]:
            module.exit_json(changed=False, digest=identify(*json.loads(module.params["sdist"])))
        module.exit_json(changed=False, digest=digest_of(Path(module.params["path"])))
    except (BuildError, OSError) as error:
        module.fail_json(msg=redact(str(error)).rstrip(".") + ".")


if __name__ == "__main__":
    main()
