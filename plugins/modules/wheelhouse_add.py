#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: wheelhouse_add
short_description: Bring built wheels into the wheelhouse
version_added: 0.1.0
description:
  - Works on the variable C(torchyard_plan), for the role C(source_build).
  - The entry appears by a rename after its checksums were checked. An existing entry is never replaced.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: none}
options:
  src:
    description: The directory on the builder that holds the wheels.
    type: str
    required: true
  inputs:
    description: As returned by M(torchyard.gpu.wheelhouse_claim).
    type: dict
    required: true
  key:
    description: The entry id from the claim. A compiled entry gets it, since tokens in O(inputs) are masked.
    type: str
  result:
    description: As returned by M(torchyard.gpu.build_wait).
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Keep the wheel
  torchyard.gpu.wheelhouse_add:
    src: "{{ job.output }}"
    inputs: "{{ claim.inputs }}"
    key: "{{ claim.key }}"
    result: "{{ job.result }}"
"""

RETURN = r"""
key:
  description: The entry id.
  returned: success
  type: str
"""
