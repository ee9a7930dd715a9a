# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Match a host's operating system to the data."""

from __future__ import annotations

from typing import NamedTuple

from ...module_utils.host.model import Directory, Host
from ..model.plan import OperatingSystem
from ..model.settings import Settings
from ..spelling import suggestion
from . import catalogue
from .findings import Finding, RefusedError, warning
from .versions import below, numbers, shortened

_LINEAGE_OF = {name: lineage for lineage, row in catalogue.LINEAGES.items() for name in row.titles}
_RELEASE_OF = {
    **{row.codename: base for base, row in catalogue.SYSTEMS.items() if row.codename},
    **{row["codename"]: release for release, row in catalogue.INTERIM.items()},
}
_USUAL_EL = "el-9"


class System(NamedTuple):
    name: str
    version: str
    codename: str | None
    base: str  # the row of systems.yml whose rules apply
    next_base: str | None = None  # for an interim Ubuntu: the row whose limits apply as well
    own_glibc: str | None = None  # for a system that has no row

    @property
    def glibc(self) -> str:
        return self.own_glibc or (catalogue.SYSTEMS[self.next_base] if self.next_base else self.row).glibc

    @property
    def row(self) -> catalogue.SystemRow:
        return self.rolling.row if self.rolling else catalogue.SYSTEMS[self.base]

    @property
    def rolling(self) -> catalogue.Rolling | None:
        return catalogue.ROLLING.get(f"{self.name}-{self.version}")

    @property
    def lineage(self) -> str:
        return self.base.partition("-")[0]

    @property
    def major(self) -> int:
        return numbers(shortened(self.version, 1))[0]

    @property
    def number(self) -> str:
        """As much of the version as decides whether wheels can be shared."""
        counts_in_majors = (self.lineage == "el" or self.name == "debian") and not self.rolling
        return str(self.major) if counts_in_majors else self.version

    @property
    def release(self) -> str:
        return f"{self.name}-{self.number}"

    @property
    def title(self) -> str:
        titles = {name: row.title for name, row in catalogue.DERIVATIVES.items()}
        titles.update(catalogue.LINEAGES[self.lineage].titles)
        number = self.number if self.version else self.codename or ""  # Debian testing states no version
        return f"{titles.get(self.name, self.name.capitalize())} {number}".strip()


def example_of(base: str) -> System:
    name, version = base.split("-")
    name = {"el": "centos" if version == "7" else "rocky"}.get(name, name)
    return System(name, version, catalogue.SYSTEMS[base].codename, base)


INNER_SYSTEMS = [*(example_of(base).release for base in catalogue.SYSTEMS), *catalogue.ROLLING]


def described(system: System, host: Host) -> OperatingSystem:
    """Names and repositories go by what the host is, even where the versions were chosen by another system's rules."""
    upstream = system
    if release := made_from(host) or (system.next_base and system.base):  # vendors serve long-term releases only
        upstream = example_of(_rows_around(*release.split("-"))[0] or release)
    if host["package_manager"] == "yum":
        fitting = (f"el-{system.major}", system.base, _USUAL_EL)
        upstream = system._replace(base=next(one for one in fitting if one in catalogue.SYSTEMS and one[:3] == "el-"))
    lineage = catalogue.LINEAGES[upstream.lineage]
    return {
        "name": system.name,
        "version": system.version,
        "major": system.major,
        "codename": system.codename,
        "family": host["package_manager"],
        "release": system.release,
        "base": system.base,
        "labels": list(dict.fromkeys([lineage.family, upstream.lineage, upstream.base, system.name, system.release])),
        "upstream_codename": upstream.codename,
        "vendor_tag": (lineage.vendor_name or upstream.name) + upstream.number.replace(".", ""),
        "vendor_machine": catalogue.VENDOR_MACHINES.get(host["machine"], host["machine"]),
    }


def made_from(host: Host) -> str | None:
    """Return the release that a derivative says it is made from, spelt like a row of the data."""
    found = host["os"]
    codename = None if found["name"] in _LINEAGE_OF else found.get("upstream_codename") or found["codename"]
    release = _RELEASE_OF.get(codename or "")
    return release if release and release.partition("-")[0] in found["like"] else None


def _rows_around(lineage: str | None, version: str) -> tuple[str | None, str | None]:
    """Return the newest row that is not newer than the version, and for an interim Ubuntu the row after it."""
    bases = [base for base in catalogue.SYSTEMS if base.split("-")[0] == lineage]
    # Debian testing and unstable state no version, and are newer than any release.
    older = [base for base in bases if not numbers(version) or not below(version, base.split("-")[1])]
    is_interim = lineage == "ubuntu" and 0 < len(older) < len(bases) and f"ubuntu-{version}" not in bases
    return older[-1] if older else None, bases[len(older)] if is_interim else None


def identify(host: Host, settings: Settings, upstream: str | None) -> tuple[System, list[Finding]]:
    """`upstream` is the release that a derivative is to follow."""
    name, version, codename = host["os"]["name"], host["os"]["version"] or "", host["os"]["codename"]
    if rolling := catalogue.ROLLING.get(f"{name}-{version}"):
        return System(name, version, rolling.row.codename, rolling.base), []
    bases = [base for base in catalogue.SYSTEMS if base.split("-")[0] == _LINEAGE_OF.get(name)]
    base, next_base = _rows_around(*upstream.split("-")) if upstream else _rows_around(_LINEAGE_OF.get(name), version)
    if base and upstream:
        system = System(name, version, catalogue.SYSTEMS[base].codename, base, next_base)
    elif base:
        system = System(name, version, codename, base, next_base)
        if system.number == base.split("-")[1]:
            return system._replace(codename=codename or system.row.codename), []
    elif settings["system_packages"] and not settings["force"]:
        hint = suggestion(name, [*_LINEAGE_OF, *catalogue.DERIVATIVES]) if settings["os"] and not bases else ""
        raise RefusedError(
            f"{f'{name} {version}'.strip()} is not supported.{hint} The collection installs packages on "
            f"{_oldest_supported()}, and newer. To use a toolkit and a compiler that you have installed, "
            "set torchyard_system_packages: false."
        )
    else:
        kin = [base for base, row in catalogue.SYSTEMS.items() if codename and row.codename == codename]
        like_el = host["package_manager"] == "yum" and {name, *host["os"]["like"]} & {"rhel", "centos", "fedora"}
        fallback = _USUAL_EL if like_el else "ubuntu-24.04"
        system = System(name, version, codename, (kin or bases or [fallback])[0])
    if upstream != system.base:
        interim = catalogue.INTERIM.get(upstream or system.release, {})
        system = system._replace(own_glibc=host.get("glibc") or interim.get("glibc") or _fedoras_glibc(system))
    rules = " and ".join(example_of(row).title for row in (system.base, system.next_base) if row)
    return system, [warning(f"{system.title} is not in the compatibility data, so the rules for {rules} apply.")]


def _fedoras_glibc(system: System) -> str | None:
    """The two have counted in step since Fedora 36."""
    return f"2.{system.major - 1}" if system.name == "fedora" and system.major >= 36 else None


def _oldest_supported() -> str:
    oldest = dict(base.split("-") for base in reversed(catalogue.SYSTEMS))
    return ", ".join(f"{' or '.join(row.titles.values())} {oldest[name]}" for name, row in catalogue.LINEAGES.items())


def _ubuntu_under(name: str, version: str) -> str | None:
    """Return the code name of the Ubuntu that a derivative's release is made from."""
    if name not in catalogue.DERIVATIVES:
        return None
    releases = catalogue.DERIVATIVES[name].releases
    number = releases.get(shortened(version, 1)) if releases else version
    codename = next((codename for codename, release in _RELEASE_OF.items() if release == f"ubuntu-{number}"), None)
    if codename is None:
        raise RefusedError(
            f"It is not known which Ubuntu {catalogue.DERIVATIVES[name].title} {version} is made from. "
            "Name that Ubuntu in torchyard_os instead."
        )
    return codename


def imagined_host(release: str, settings: Settings) -> Host:
    """Describe a bare x86-64 host of that release. Sizes of 0 stand for unknown."""
    name, version = release.split("-")
    user, ubuntu = settings["user"] or "root", _ubuntu_under(name, version)
    lineage = "ubuntu" if ubuntu else _LINEAGE_OF.get(name)

    def directory(path: str) -> Directory:
        return Directory(path=path, free_mb=0, writable=True, closed=False, device=0, network=False, used=False)

    return {
        "complete": False,
        "os": {
            "name": name,
            "version": version,
            "codename": None,
            "upstream_codename": ubuntu,
            "like": ["ubuntu", "debian"] if ubuntu else [],
        },
        "machine": "x86_64",
        "kernel": "",
        "cpus": 0,
        "memory_mb": 0,
        "secure_boot": None,
        "package_manager": catalogue.LINEAGES[lineage].family if lineage else None,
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
