#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: wheelhouse_claim
short_description: Find a plan's wheelhouse entry, or claim its build
version_added: 0.1.0
description:
  - Works on the variable C(torchyard_plan), for the role C(source_build).
  - Derives the entry id from the recorded commits, and takes the plan's lease if the entry is missing.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: none}
options:
  project:
    description:
      - The name of one of the plan's projects, or V(dependencies) for its run-time packages.
      - With the method C(prebuilt), V(ready_made) names the wheels that extensions are compiled against.
    type: str
    required: true
  settled:
    description: The ids of the entries that this run has found or made, by project. Others follow from the records.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Look for the torch wheel
  torchyard.gpu.wheelhouse_claim:
    project: torch
"""

RETURN = r"""
key:
  description: The entry id.
  returned: success
  type: str
present:
  description: Whether the wheelhouse has the entry.
  returned: success
  type: bool
commit:
  description: The commit that the entry id is made from.
  returned: success
  type: str
supplies:
  description: The directory on the builder for what the controller sends to the job.
  returned: success
  type: str
inputs:
  description: What the entry is made from.
  returned: success
  type: dict
entries:
  description: The ids of the entries that this one builds on, by project.
  returned: success
  type: dict
wheels:
  description: The wheels of those entries, each with C(name), C(sha256), C(entry) and C(src).
  returned: success
  type: list
  elements: dict
"""
