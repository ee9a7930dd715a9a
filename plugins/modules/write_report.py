#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: write_report
short_description: Write and print the report of a run
version_added: 0.1.0
description:
  - Writes C(report.json) and C(report.html) to C(torchyard_report_dir) on the controller, and prints a summary.
  - Keeps a copy of both in C(history/), and deletes the oldest there beyond C(torchyard_keep_reports).
  - The collection's playbooks call it once, with C(run_once), after the last host has its outcome.
  - It contacts no host, and never reports a change.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: partial, details: The report is written in check mode too.}
options:
  playbook:
    description: The playbook that ran. V(plan), and V(build) in check mode, print what a build would do.
    type: str
    required: true
    choices: [build, plan, verify, rollback, remove, cancel, image]
  hosts:
    description:
      - The inventory names of the hosts to report on. One with neither a plan nor an outcome counts as failed.
      - The first host's C(torchyard_report_dir) is used.
    type: list
    elements: str
    required: true
  directory:
    description: Where the files go, in place of the first host's C(torchyard_report_dir).
    type: path
  print:
    description: Whether to print the summary. It is returned in any case.
    type: bool
    default: true
"""

EXAMPLES = r"""
- name: Write the report
  torchyard.gpu.write_report:
    playbook: build
    hosts: "{{ ansible_play_hosts_all }}"
  run_once: true
  register: report

- name: Fail the hosts that did not succeed
  ansible.builtin.fail:
    msg: "{{ report.short[inventory_hostname] }}"
  when: inventory_hostname in report.short
"""

RETURN = r"""
path:
  description: The path of C(report.json). C(report.html) is beside it.
  returned: success
  type: str
short:
  description: The reason for each host that is refused, unreachable or failed, by host name.
  returned: success
  type: dict
summary:
  description: The summary, laid out for the terminal of this run.
  returned: success
  type: str
"""
