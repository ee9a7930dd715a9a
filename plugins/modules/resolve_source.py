#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: resolve_source
short_description: Find the commit that a plan's source stands for
version_added: 0.1.0
description:
  - Works on the variable C(torchyard_plan), for the role C(source_build).
  - Asks the git server unless a commit is recorded, and records the answer. For a checkout or an archive of the
    user's it takes a digest of the content instead, and for a source distribution its version and checksum.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: none}
options:
  project:
    description: The name of one of the plan's projects.
    type: str
    required: true
  python:
    description: The controller's Python, whose pip finds a source distribution if the controller is to fetch.
    type: str
"""

EXAMPLES = r"""
- name: Find torch's commit
  torchyard.gpu.resolve_source:
    project: torch
"""

RETURN = r"""
commit:
  description: The commit, or the digest.
  returned: success
  type: str
patches:
  description: The user's patches, each with C(name) and C(content) in base64.
  returned: success
  type: list
  elements: dict
"""
