#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: nvidia_driver_info
short_description: Choose the packages of NVIDIA's driver and Fabric Manager, and say how far a host has them
version_added: 0.2.0
description:
  - Asks the package index, DKMS and C(nvidia-smi). It needs root, and changes nothing but a stale index.
  - Fails, naming the branches that the repositories have, if none of them fits.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode:
    support: partial
    details: The index is not refreshed. If it has no driver that fits, RV(unchecked) says so and nothing is chosen.
options:
  driver:
    description: Whether a driver is wanted. If not, Fabric Manager is chosen for the one that is loaded.
    type: bool
    default: true
  flavour: {description: The kind of kernel modules., type: str, choices: [open, proprietary], required: true}
  oldest: {description: The oldest branch that fits., type: int, required: true}
  newest: {description: "The newest branch that fits, if there is a limit.", type: int}
  usual:
    description: The branch to take. Without it the next newer one that fits is taken, or else the next older.
    type: int
    required: true
  kernel: {description: The release of the running kernel., type: str, required: true}
  nvswitch: {description: "The board's kind of switches, if it has any.", type: str, choices: [nvswitch, nvlink5]}
"""

EXAMPLES = r"""
- name: Choose a driver for a V100
  torchyard.gpu.nvidia_driver_info:
    flavour: proprietary
    oldest: 525
    usual: 580
    newest: 580
    kernel: 6.8.0-40-generic
  register: driver
"""

RETURN = r"""
version: {description: The driver's version., returned: success, type: str}
packages: {description: What M(torchyard.gpu.os_packages) is to install., returned: success, type: list, elements: str}
replaceable:
  description: The installed packages that this may remove or downgrade, as regular expressions.
  returned: success
  type: list
  elements: str
choice:
  description: What holds the host to the branch, as the package C(pin) and the module C(stream). Either may be null.
  returned: success
  type: dict
former_choice: {description: The same as the host is now., returned: success, type: dict}
built: {description: The version that DKMS has installed for the kernel., returned: success, type: str}
settled: {description: Whether the driver's packages and its module are there., returned: success, type: bool}
loaded: {description: The version of the loaded driver., returned: success, type: str}
works: {description: Whether the chosen driver is loaded and drives the GPUs., returned: success, type: bool}
notes: {description: What detection says about the GPUs., returned: success, type: list, elements: str}
nvswitch: {description: "O(nvswitch), or null if root sees that there is nothing to do.", returned: success, type: str}
unchecked: {description: "In check mode, why nothing was chosen; otherwise null.", returned: success, type: str}
"""

import re
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.gpu.gather import gather
from ..module_utils.gpu.model import Gpu
from ..module_utils.gpu.nvidia_board import has_only_plain_adapters
from ..module_utils.gpu.policy import detect
from ..module_utils.packages.apt import Apt
from ..module_utils.packages.detect import find_manager
from ..module_utils.packages.manager import ENVIRONMENT, Manager
from ..module_utils.packages.model import PackageError
from ..module_utils.packages.nvidia import PREFIXES, DriverPackages, Selection, Wish, built_version
from ..module_utils.redact import redact
from ..module_utils.system import read_text

STREAM_FILE = Path("/etc/dnf/modules.d/nvidia-driver.module")
RUNFILE_MARK = Path("/usr/bin/nvidia-uninstall")
LOCK_SECONDS = 600


def read_packages(module: AnsibleModule, manager: Manager) -> DriverPackages:
    dkms = module.get_bin_path("dkms")
    argv = [dkms, "status", "-k", module.params["kernel"]]
    status = module.run_command(argv, environ_update=ENVIRONMENT)[1] if dkms else ""
    offered = [package for prefix in PREFIXES for package in manager.in_any_stream(prefix, module.check_mode)]
    return DriverPackages(isinstance(manager, Apt), manager.installed(), offered, built_version(status))


def switches(params: dict[str, Any], gpu: Gpu) -> str | None:
    """Root sees more than the user whose view was planned with."""
    if params["nvswitch"] == "nvlink5" and has_only_plain_adapters(Path("/")):
        return None
    return None if gpu.get("fabric_manager_runs") and not params["driver"] else params["nvswitch"]


def select(params: dict[str, Any], available: DriverPackages, loaded: str | None, nvswitch: str | None) -> Selection:
    if params["driver"]:
        return available.select(
            Wish(params["flavour"], params["oldest"], params["usual"], params["newest"], bool(nvswitch))
        )
    if loaded is None:
        raise PackageError("No NVIDIA driver is loaded to choose Fabric Manager for. Load it, and run again.")
    return Selection(loaded, None, None, [available.fabric_manager(loaded)] if nvswitch else [], settled=True)


def describe(module: AnsibleModule) -> dict[str, object]:
    params, gpu = module.params, detect(gather(Path("/")))
    if params["driver"] and RUNFILE_MARK.exists():
        raise PackageError(
            "This host's driver came from NVIDIA's .run installer, and packages on top of it would break both. "
            f"Remove it with {RUNFILE_MARK}, or upgrade it with that installer, and run again."
        )
    manager, nvswitch, loaded = find_manager(module, LOCK_SECONDS), switches(params, gpu), gpu["driver_version"]
    # With dnf this also accepts the key of a repository that is new.
    trouble = (
        manager.refresh()
        if not module.check_mode and (manager.index_is_stale() or not isinstance(manager, Apt))
        else ""
    )
    available, unchecked = read_packages(module, manager), None
    try:
        chosen = select(params, available, loaded, nvswitch)
    except PackageError as error:
        if not module.check_mode:
            raise PackageError(f"{error}\n{trouble}".strip()) from error
        chosen, unchecked = Selection("", None, None, [], settled=False), str(error)
    stream = re.search(r"^stream *= *(\S+)$", read_text(STREAM_FILE), re.MULTILINE)
    return {
        "version": chosen.version,
        "packages": chosen.packages,
        "replaceable": [re.escape(name) for name in available.replaceable() if params["driver"] or "fabric" in name],
        "choice": {"pin": chosen.pin, "stream": chosen.stream},
        "former_choice": {"pin": available.installed_pin(), "stream": stream and stream[1]},
        "built": available.built,
        "settled": chosen.settled,
        "loaded": loaded,
        "works": chosen.settled and loaded == chosen.version and gpu["problem"] is None,
        "notes": gpu["notes"],
        "nvswitch": nvswitch,
        "unchecked": unchecked,
    }


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "driver": {"type": "bool", "default": True},
            "flavour": {"type": "str", "choices": ["open", "proprietary"], "required": True},
            "oldest": {"type": "int", "required": True},
            "newest": {"type": "int"},
            "usual": {"type": "int", "required": True},
            "kernel": {"type": "str", "required": True},
            "nvswitch": {"type": "str", "choices": ["nvswitch", "nvlink5"]},
        },
        supports_check_mode=True,
    )
    try:
        module.exit_json(changed=False, **describe(module))
    except PackageError as error:
        module.fail_json(msg=redact(str(error)))


if __name__ == "__main__":
    main()
