#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Documentation for the action plugin of the same name."""

from __future__ import annotations

DOCUMENTATION = r"""
module: plan_hosts
short_description: Plan what each host gets, or refuse it with cause and remedy
version_added: 0.1.0
description:
  - Combines each host's C(__torchyard_settings) (from M(torchyard.gpu.read_settings)) and C(__torchyard_host) (from the
    inspection) with the compatibility data and the wheelhouse's records. A host that has C(__torchyard_outcome) keeps
    that status.
  - Runs on the controller, without network. Run it once for the whole play. A refused host does not fail the task.
  - Plans can hold the credentials of mirrors and proxies, so set C(no_log).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  hosts:
    description: The inventory names of the hosts to plan.
    type: list
    elements: str
    required: true
  for_role:
    description:
      - The name of a role that runs alone. Each host is then its own builder, and keeps its plan unless a refusal
        concerns every role.
    type: str
  for_images:
    description: Plan one host of each build to bake its image, and skip the others.
    type: bool
    default: false
  compact:
    description: Return RV(verdicts) and RV(verdict_of) in place of RV(hosts), which saves memory on a large fleet.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Plan the hosts
  torchyard.gpu.plan_hosts:
    hosts: "{{ ansible_play_hosts_all }}"
  run_once: true
  register: __torchyard_fleet
  no_log: true
"""

RETURN = r"""
hosts:
  description:
    - By host name, its C(status) (C(planned), C(refused), C(skipped), C(unreachable) or C(failed)), C(reason), C(plan)
      and C(warnings).
    - With O(for_role) also C(refusals), the reason why a role must not run, by role.
  type: dict
  returned: without O(compact)
time:
  description: When the plans were made, in UTC. The report tells by it what this run compiled.
  type: str
  returned: success
verdicts:
  description: The different values that RV(hosts) would have.
  type: list
  elements: dict
  returned: with O(compact)
verdict_of:
  description: By host name, its position in RV(verdicts).
  type: dict
  returned: with O(compact)
"""
