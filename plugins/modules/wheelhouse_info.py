#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: wheelhouse_info
short_description: Say what the wheelhouse holds for a plan
version_added: 0.1.0
description:
  - Works on the variable C(torchyard_plan), for the role C(deploy).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  env:
    description: Variables that the release is to set for its users.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Look the plan's wheels up
  torchyard.gpu.wheelhouse_info:
  register: contents
"""

RETURN = r"""
present:
  description: Whether all the plan's entries are there. If not, the other values are empty.
  returned: success
  type: bool
entries:
  description: Entry ids by project.
  returned: success
  type: dict
versions:
  description: Full versions of the compiled projects.
  returned: success
  type: dict
release:
  description: The description of the release that these wheels make, with its C(id).
  returned: success
  type: dict
files:
  description: Every file of a release, each with C(name), C(sha256), C(entry) and C(src).
  returned: success
  type: list
  elements: dict
wheels:
  description: File names of the projects' own wheels.
  returned: success
  type: list
  elements: str
gpu_libraries:
  description: By project, a pattern for the installed files that hold its GPU code.
  returned: success
  type: dict
system_packages:
  description: The OS packages whose libraries the wheels link to.
  returned: success
  type: list
  elements: str
features:
  description: What the compiled wheels were built with and without, such as C(lapack) or C(jpeg).
  returned: success
  type: dict
toolkit_packages:
  description: The same for the libraries of a toolkit that comes from its vendor's packages.
  returned: success
  type: list
  elements: str
builds:
  description: Time and cache figures of each compile.
  returned: success
  type: list
  elements: dict
"""
