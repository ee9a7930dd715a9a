# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose the packages of NVIDIA's driver and Fabric Manager from what the repositories offer."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple, Sequence

from .model import Package, PackageError

# All that is asked for, or moved along, has a name that begins with one of these.
PREFIXES = ("nvidia-", "cuda-drivers", "libnv", "libcuda", "libxnvctrl", "kmod-nvidia", "firmware-nvidia")

_VERSION = r"[3-9][0-9]{2}\.[0-9]{1,3}(?:\.[0-9]{1,3})?"
_NVIDIAS = re.compile(r"nvidia|^cuda-drivers|^lib(nv|cuda|xnvctrl)|^nvlink", re.IGNORECASE)
_PIN = re.compile(r"nvidia-driver-pinning-[0-9.]+")
# These are versioned after the kernel that they were built for.
_PREBUILT = re.compile(r"linux-(modules|objects|signatures)-nvidia-.+")
_OF_ONE_FLAVOUR = re.compile(
    r"open|dkms|^kmod-|kernel-source|headless|^cuda-drivers|^nvidia-driver(-[0-9]+)?(-server)?$"
)
# These work with any driver, and without a pin apt takes their newest version.
_TOOLS = re.compile(r"nvidia-(modprobe|settings|persistenced|xconfig|driver-assistant)|libxnvctrl.*", re.IGNORECASE)
_METAS = {"open": "nvidia-open", "proprietary": "cuda-drivers"}
_STREAMS = {"open": "open", "proprietary": "dkms"}


class Wish(NamedTuple):
    flavour: str
    oldest: int
    usual: int
    newest: int | None
    fabric_manager: bool


class Selection(NamedTuple):
    version: str
    pin: str | None  # the package that holds apt to the branch
    stream: str | None  # what holds dnf to it
    packages: list[str]  # as os_packages takes them
    settled: bool  # the driver is installed, and its module is built


def driver_version(package: Package) -> str | None:
    """The version of the driver that a package is a part of. CUDA's and the container toolkit's are far lower."""
    found = re.match(rf"(?:[0-9]+:)?({_VERSION})(?![0-9.])", package.version)
    return found[1] if found and _NVIDIAS.search(package.name) and not _PIN.fullmatch(package.name) else None


def built_version(dkms_status: str) -> str | None:
    found = re.search(rf"^nvidia[a-z-]*(?:/|, )({_VERSION}), .*: installed", dkms_status, re.MULTILINE)
    return found[1] if found else None


def branch_of(version: str) -> int:
    return int(version.partition(".")[0])


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


@dataclass(frozen=True)
class DriverPackages:
    """What one host has, and can have."""

    is_apt: bool
    installed: Sequence[Package]
    offered: Sequence[Package]
    built: str | None = None  # the version of the module that DKMS has installed for the running kernel

    def replaceable(self) -> list[str]:
        """The installed packages that a change of driver may remove or downgrade."""
        parts = [one for one in self.installed if driver_version(one) or _PREBUILT.fullmatch(one.name)]
        return sorted({*(one.name for one in parts), *filter(None, [self.installed_pin()])})

    def installed_pin(self) -> str | None:
        return next((one.name for one in self.installed if _PIN.fullmatch(one.name)), None)

    def fabric_manager(self, version: str) -> str:
        name = self._fabric_manager_name(version)
        if name is None:
            raise PackageError(
                f"No configured repository has Fabric Manager {version}, and it must have exactly the driver's "
                "version. Install it from where the driver came, or move to a driver from NVIDIA's repository."
            )
        return f"{name}={version}"

    def select(self, wish: Wish) -> Selection:
        kept = self._kept(wish)
        version = kept or self._best(wish)
        branch = branch_of(version)
        packages = [] if kept else [f"{name}={version}" for name in self._to_install(wish.flavour, version)]
        packages += [self.fabric_manager(version)] if wish.fabric_manager else []
        stream = None if self.is_apt else f"{branch}-{_STREAMS[wish.flavour]}"
        return Selection(version, self._pin(branch), stream, list(dict.fromkeys(packages)), bool(kept))

    def _versions(self, name: str) -> set[str]:
        found = (driver_version(one) for one in (*self.installed, *self.offered) if one.name == name)
        return set(filter(None, found))

    def _pin(self, branch: int) -> str | None:
        name = f"nvidia-driver-pinning-{branch}"
        return name if any(one.name == name for one in (*self.installed, *self.offered)) else None

    def _meta(self, flavour: str, version: str) -> str | None:
        """Without a pin, apt would pair a name that has no branch in it with the newest branch's libraries."""
        plain, branch = _METAS[flavour], branch_of(version)
        names = [f"{plain}-{branch}", plain] if flavour == "proprietary" else [plain, f"{plain}-{branch}"]
        if not self.is_apt:
            names = [plain]
        elif not self._pin(branch):
            names.remove(plain)
        return next((name for name in names if version in self._versions(name)), None)

    def _metas(self, flavour: str, packages: Sequence[Package]) -> set[str]:
        """Return their versions."""
        metas = (one for one in packages if re.fullmatch(rf"{_METAS[flavour]}(-[0-9]+)?", one.name))
        return set(filter(None, map(driver_version, metas)))

    def _fabric_manager_name(self, version: str) -> str | None:
        names = ["nvidia-fabricmanager", f"nvidia-fabricmanager-{branch_of(version)}", "nvidia-fabric-manager"]
        present = {one.name for one in self.installed}
        names.sort(key=lambda name: name not in present)
        return next((name for name in names if version in self._versions(name)), None)

    def _moving_along(self, version: str) -> list[Package]:
        """Dependencies ask for no more than a lowest version, so the parts that keep their names have to be named."""
        parts = [one for one in self.installed if driver_version(one) not in (None, version)]
        return [one for one in parts if version in self._versions(one.name)]

    def _to_install(self, flavour: str, version: str) -> list[str]:
        keeps_flavour = self._metas(flavour, self.installed)
        others = (one.name for one in self._moving_along(version))
        return [
            *filter(None, [self._meta(flavour, version)]),
            *sorted(name for name in others if keeps_flavour or not _OF_ONE_FLAVOUR.search(name)),
        ]

    def _kept(self, wish: Wish) -> str | None:
        """A driver that fits and only waits for a reboot is not moved to another branch or update."""
        if self.built is None:
            return None
        branch = branch_of(self.built)
        parts = (one for one in self._moving_along(self.built) if not _TOOLS.fullmatch(one.name))
        is_whole = branch in map(branch_of, self._metas(wish.flavour, self.installed)) and all(
            branch_of(str(driver_version(one))) == branch for one in parts
        )
        return self.built if is_whole and wish.oldest <= branch <= (wish.newest or branch) else None

    def _best(self, wish: Wish) -> str:
        versions = [one for one in self._metas(wish.flavour, self.offered) if self._meta(wish.flavour, one)]
        if wish.fabric_manager:
            versions = [one for one in versions if self._fabric_manager_name(one)]
        branches = sorted({branch_of(one) for one in versions})
        fitting = [branch for branch in branches if wish.oldest <= branch <= (wish.newest or branch)]
        if not fitting:
            needed = f"{wish.oldest} or newer" if wish.newest is None else f"{wish.oldest} to {wish.newest}"
            raise PackageError(
                f"This host needs NVIDIA's {wish.flavour} driver{' with Fabric Manager' * wish.fabric_manager} "
                f"of branch {wish.oldest if wish.oldest == wish.newest else needed}, and the repositories have "
                f"{'only ' + ', '.join(map(str, branches)) if branches else 'none'}. "
                "Check cuda_toolkit_driver_branch and the mirror, or install the driver yourself."
            )
        branch = next((branch for branch in fitting if branch >= wish.usual), fitting[-1])
        return max((one for one in versions if branch_of(one) == branch), key=_numbers)
