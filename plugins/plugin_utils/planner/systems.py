# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Match a host's operating system to the data."""

from __future__ import annotations

from typing import NamedTuple

from ...module_utils.host.model import Directory, Host
from ..settings.model import Settings
from ..settings.values import suggestion
from . import catalogue
from .findings import Finding, RefusedError, warning
from .versions import below, numbers, shortened

_EL_NAMES = {"centos": "CentOS", "rhel": "RHEL", "rocky": "Rocky", "almalinux": "AlmaLinux", "ol": "Oracle Linux"}
_SUPPORTED = "Ubuntu 18.04, Debian 11, or CentOS, RHEL, Rocky or AlmaLinux 7, or newer"


class System(NamedTuple):
    name: str
    version: str
    codename: str | None
    base: str  # the row of systems.yml whose rules apply

    @property
    def row(self) -> catalogue.SystemRow:
        return catalogue.SYSTEMS[self.base]

    @property
    def is_el(self) -> bool:
        return self.base.startswith("el-")

    @property
    def major(self) -> int:
        return numbers(shortened(self.version, 1))[0]

    @property
    def release(self) -> str:
        return f"{self.name}-{self.major if self.is_el or self.name == 'debian' else self.version}"

    @property
    def title(self) -> str:
        return f"{_EL_NAMES.get(self.name, self.name.capitalize())} {self.release[len(self.name) + 1 :]}".strip()


def example_of(base: str) -> System:
    name, version = base.split("-")
    name = {"el": "centos" if version == "7" else "rocky"}.get(name, name)
    return System(name, version, catalogue.SYSTEMS[base].codename, base)


def identify(host: Host, settings: Settings) -> tuple[System, list[Finding]]:
    name, version, codename = host["os"]["name"], host["os"]["version"] or "", host["os"]["codename"]
    lineage = "el" if name in _EL_NAMES else name
    bases = [base for base in catalogue.SYSTEMS if base.split("-")[0] == lineage]
    # Debian testing and unstable state no version, and are newer than any release.
    older = [base for base in bases if not numbers(version) or not below(version, base.split("-")[1])]
    if older:
        system = System(name, version, codename, older[-1])
        if system.release.split("-")[1] == system.base.split("-")[1]:
            return system._replace(codename=codename or system.row.codename), []
    elif settings["system_packages"] and not settings["force"]:
        hint = suggestion(name, ["ubuntu", "debian", *_EL_NAMES]) if settings["os"] and not bases else ""
        raise RefusedError(
            f"{name} {version} is not supported.{hint} Use {_SUPPORTED}; or install the toolkit and a compiler "
            "yourself and set torchyard_system_packages: false."
        )
    else:
        kin = [base for base, row in catalogue.SYSTEMS.items() if codename and row.codename == codename]
        fallback = "el-9" if host["package_manager"] == "yum" else "ubuntu-24.04"
        system = System(name, version, codename, (kin or bases or [fallback])[0])
    doubt = f"{system.title} is not in the compatibility data, so the rules for {example_of(system.base).title} apply."
    return system, [warning(doubt)]


def imagined_host(release: str, settings: Settings) -> Host:
    """Describe a bare x86-64 host of that release. Sizes of 0 stand for unknown."""
    name, version = release.split("-")
    user = settings["user"] or "root"

    def directory(path: str) -> Directory:
        return Directory(path=path, free_mb=0, writable=True, closed=False, device=0, network=False, used=False)

    return {
        "complete": False,
        "os": {
            "name": name,
            "version": version,
            "codename": None,
            "like": [],
        },
        "machine": "x86_64",
        "kernel": "",
        "cpus": 0,
        "memory_mb": 0,
        "secure_boot": None,
        "package_manager": None,
        "login": {"name": "root", "uid": 0, "home": "/root", "sudo": None},
        "owner": {"name": user, "exists": True, "uid": None, "group": user, "home": None, "groups": []},
        "prefix": directory(settings["prefix"]),
        "work_dir": directory(settings["work_dir"]),
        "system_python": None,
        "chosen_python": None,
        "compilers": {"default": None, "gcc": [], "clang": []},
        "rocm": [],
        "cuda": [],
        "named_toolkit": None,
        "gpu": {
            "backend": "cpu",
            "archs": [],
            "hsa_override": None,
            "problem": None,
            "driver_version": None,
            "devices": [],
            "notes": [],
        },
        "release": None,
        "previous_release": None,
        "develop": None,
        "record": None,
    }
