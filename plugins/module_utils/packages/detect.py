# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Find the host's package manager."""

from __future__ import annotations

import os
from typing import Any, Sequence

from .apt import Apt
from .manager import ENVIRONMENT, Manager
from .model import PackageError
from .yum import Yum

# As root, even apt's queries write these.
_WITHOUT_CACHE_FILES = ("-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache=")


def find_manager(module: Any, lock_timeout: int = 0) -> Manager:
    def run(argv: Sequence[str]) -> tuple[int, str, str]:
        if module.check_mode and argv[0] in ("apt-get", "apt-cache"):
            argv = [*argv, *_WITHOUT_CACHE_FILES]
        status, stdout, stderr = module.run_command(list(argv), environ_update=ENVIRONMENT, expand_user_and_vars=False)
        return status, stdout, stderr

    yum = module.get_bin_path("yum") or module.get_bin_path("dnf")
    # Debian can carry dnf as a tool and EL can carry apt.
    if yum and (not module.get_bin_path("apt-get") or os.path.exists("/etc/redhat-release")):
        return Yum(run, yum.rsplit("/", 1)[-1])
    if module.get_bin_path("apt-get"):
        return Apt(run, lock_timeout)
    raise PackageError("This host has neither apt-get nor yum. Set torchyard_system_packages to false.")
