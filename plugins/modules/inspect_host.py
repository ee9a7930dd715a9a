#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Documentation of the action of the same name."""

from __future__ import annotations

DOCUMENTATION = r"""
module: inspect_host
short_description: Inspect a host, with or without Python on it
description:
  - Internal to the role C(torchyard.gpu.torchyard).
  - Runs a raw shell probe that finds a Python for Ansible, then M(torchyard.gpu.host_info) under that Python.
    Without one, the probe describes the host as far as it can.
  - A host that cannot be reached or inspected does not fail the task; it gets an RV(outcome).
author: [torchyard.gpu contributors (@torchyard)]
options:
  prefix:
    description: Where releases go. C(~) is the home of O(user). It need not exist.
    type: str
    required: true
  work_dir:
    description: Where builds happen. C(~) is the home of O(user). It need not exist.
    type: str
    required: true
  user:
    description: Who owns the releases. By default the connecting user.
    type: str
  python:
    description: V(system), V(conda), or the path of an interpreter to describe.
    type: str
  method:
    description: With V(installed) and no interpreter in O(python), C(python3) on E(PATH) is described.
    type: str
  toolkit:
    description: If it is a path, ROCm and CUDA are looked for there too.
    type: str
  system_packages:
    description: Whether packages may be installed, which needs root.
    type: bool
    default: true
attributes:
  check_mode:
    description: Only reads, so check mode gives the same answer.
    support: full
"""

EXAMPLES = r"""
- name: Inspect the host
  torchyard.gpu.inspect_host:
    prefix: /opt/torchyard
    work_dir: /var/lib/torchyard
  register: inspection
"""

RETURN = r"""
host:
  description: As M(torchyard.gpu.host_info) returns it. C(complete) is false if there was no Python.
  returned: when the host was inspected
  type: dict
interpreter:
  description: The Python for Ansible's modules.
  returned: when the host was inspected and has one
  type: str
needs_become:
  description: Whether the connecting user is not root and a build would need root.
  returned: when the host was inspected
  type: bool
outcome:
  description: The C(status), V(unreachable), V(refused) or V(failed), and its C(reason).
  returned: when the host was not inspected
  type: dict
"""
