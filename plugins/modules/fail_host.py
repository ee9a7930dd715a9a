#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fail_host
short_description: Fail a host whose reason the summary gives
version_added: 0.2.0
description:
  - Fails as M(ansible.builtin.fail) does, so that the run ends with an error, but quotes no source of a playbook.
  - It contacts no host.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: full}
"""

EXAMPLES = r"""
- name: Fail the hosts that failed, were refused or could not be reached
  torchyard.gpu.fail_host:
  when: inventory_hostname in report.short
"""
