#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: write_export
short_description: Publish the wheelhouse as indexes for pip, with SBOMs and provenance
version_added: 0.2.0
description:
  - Adds every finished build to C(torchyard_export_dir) on the controller, for the playbook C(export).
  - Works on the result of M(torchyard.gpu.read_settings), registered as C(__torchyard_settings). No host is contacted.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
"""

EXAMPLES = r"""
- name: Write the export
  torchyard.gpu.write_export:
  run_once: true
"""

RETURN = r"""
page:
  description: The path of the page that lists the indexes.
  returned: success
  type: str
indexes:
  description: The names of the indexes that it lists.
  returned: success
  type: list
  elements: str
"""
