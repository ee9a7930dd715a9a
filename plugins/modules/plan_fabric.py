#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: plan_fabric
short_description: Pair hosts for the check of the fabric, and find those at fault
version_added: 0.2.0
description:
  - Works on the controller, on what the earlier tasks of its play left.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  step:
    description: Whether to choose the hosts that take part, to pair them for one round, or to judge them.
    type: str
    choices: [choose, pair, judge]
    required: true
"""

EXAMPLES = r"""
- name: Choose the hosts that take part
  torchyard.gpu.plan_fabric:
    step: choose
  run_once: true
"""

RETURN = r"""
members:
  description: The verified hosts that ask for the check, each with its release and back end.
  returned: with O(step=choose)
  type: dict
token:
  description: What tells this run's calls from other traffic.
  returned: with O(step=choose)
  type: str
rounds:
  description: The most rounds that the check can take.
  returned: with O(step=choose)
  type: int
calls:
  description: By each host that calls in this round, the C(name) and C(listener) of the one that it calls.
  returned: with O(step=pair)
  type: dict
tried:
  description: The pairs of the earlier rounds with their results, for the next call.
  returned: with O(step=pair)
  type: list
  elements: list
outcomes:
  description: What each member's outcome gains.
  returned: with O(step=judge)
  type: dict
"""
