#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Describe a host for the planner."""

from __future__ import annotations

DOCUMENTATION = r"""
module: host_info
short_description: Describe a host as far as it matters for building PyTorch
version_added: 0.1.0
description:
  - Reads the system, usable CPUs and memory, accounts, disk space, Pythons, compilers, ROCm and CUDA installations,
    GPUs and deployed releases. Needs no root.
  - CPUs and memory respect cgroup limits, CPU affinity and a Slurm allocation.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.inspection, torchyard.gpu.internal]
seealso:
  - module: torchyard.gpu.gpu_facts
"""

EXAMPLES = r"""
- name: Describe the host and the torch in a virtual environment
  torchyard.gpu.host_info:
    prefix: /opt/torchyard
    work_dir: /var/lib/torchyard
    python: ~/venv/bin/python
  register: inspection
"""

RETURN = r"""
host:
  description:
    - The system in C(os), C(machine), C(kernel), C(cpus), C(memory_mb), C(secure_boot) and C(package_manager).
    - Accounts and directories in C(login), C(owner), C(prefix) and C(work_dir).
    - Software in C(system_python), C(chosen_python), C(compilers), C(rocm), C(cuda), C(release) and
      C(previous_release).
    - In C(prefix_state), what is damaged in the prefix, and what is in the way of a deploy.
    - In C(other_lines), the releases and the state of this host's other lines of releases.
    - In C(named_toolkit), where a path in O(toolkit) leads.
    - In C(mpi_lacks), the programs of O(mpi) that are not there.
    - C(gpu), as M(torchyard.gpu.gpu_facts) reports it.
  returned: success
  type: dict
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.inspection import inspect_host


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "prefix": {"type": "str", "required": True},
            "work_dir": {"type": "str", "required": True},
            "user": {"type": "str"},
            "python": {"type": "str"},
            "method": {"type": "str"},
            "toolkit": {"type": "str"},
            "mpi": {"type": "str"},
            "release_name": {"type": "str"},
        },
        supports_check_mode=True,
    )
    try:
        host = inspect_host(**module.params)
    except OSError as error:
        module.fail_json(msg=f"Cannot inspect the host: {error}. Check that the prefix and work_dir are mounted.")
    module.exit_json(changed=False, host=host)


if __name__ == "__main__":
    main()
