#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: wheelhouse_record
short_description: Record which wheelhouse entries serve a plan
version_added: 0.1.0
description:
  - Works on the variable C(torchyard_plan), for the role C(source_build).
  - Also records the stack that C(auto) chose, and gives the plan's lease back.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: none}
options:
  entries:
    description: Entry ids by project.
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Record the build
  torchyard.gpu.wheelhouse_record:
    entries: {torch: 0f1e2d3c4b5a6978, vision: 8796a5b4c3d2e1f0, dependencies: 00112233aabbccdd}
"""
