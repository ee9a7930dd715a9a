"""The files that make a Debian image pass for Ubuntu, CentOS or Rocky Linux."""

from __future__ import annotations

from . import packaging
from .packaging import Content, Link, Package
from .state import URL

UBUNTU_CODENAMES = {"18.04": "bionic", "22.04": "jammy", "24.04": "noble"}
UBUNTU_REPOSITORY = "standin/ubuntu"


def ubuntu(version: str) -> dict[str, Content]:
    codename, title = UBUNTU_CODENAMES[version], f"Ubuntu {version} LTS"
    key = "/usr/share/keyrings/torchyard-lab.asc"
    return {
        "/usr/lib/os-release": _assignments(
            NAME="Ubuntu",
            PRETTY_NAME=title,
            ID="ubuntu",
            ID_LIKE="debian",
            VERSION_ID=version,
            VERSION_CODENAME=codename,
            UBUNTU_CODENAME=codename,
        ),
        "/etc/lsb-release": _assignments(
            DISTRIB_ID="Ubuntu", DISTRIB_RELEASE=version, DISTRIB_CODENAME=codename, DISTRIB_DESCRIPTION=title
        ),
        key: packaging.public_key(),
        "/etc/apt/sources.list.d/standin.list": f"deb [signed-by={key}] {URL}/{UBUNTU_REPOSITORY} stable main\n",
    }


def centos_7() -> Package:
    key = "/etc/pki/rpm-gpg/RPM-GPG-KEY-CentOS-7"
    repositories = [
        f"[{name}]\nname=CentOS-$releasever - {name.title()}\n"
        f"mirrorlist={URL}/mirrorlist.centos.org/?release=$releasever&arch=$basearch&repo={path}\n"
        f"#baseurl={URL}/mirror.centos.org/centos/$releasever/{path}/$basearch/\n"
        f"gpgcheck=1\ngpgkey=file://{key}\n"
        for name, path in (("base", "os"), ("updates", "updates"), ("extras", "extras"))
    ]
    files: dict[str, Content] = {
        "/etc/os-release": _assignments(
            NAME="CentOS Linux", PRETTY_NAME="CentOS Linux 7 (Core)", ID="centos", ID_LIKE="rhel fedora", VERSION_ID="7"
        ),
        "/etc/centos-release": "CentOS Linux release 7.9.2009 (Core)\n",
        "/etc/yum.repos.d/CentOS-Base.repo": "\n".join(repositories),
        key: packaging.public_key(),
    }
    return _release_package("centos-release", "7-9.2009.1.el7.centos", "7", files)


def rocky_9() -> Package:
    key = "/etc/pki/rpm-gpg/RPM-GPG-KEY-Rocky-9"

    def repository(title: str, enabled: int = 1) -> str:
        return (
            f"[{title.lower()}]\nname=Rocky Linux $releasever - {title}\n"
            f"baseurl={URL}/dl.rockylinux.org/pub/rocky/$releasever/{title}/$basearch/os/\n"
            f"gpgcheck=1\nenabled={enabled}\ngpgkey=file://{key}\n"
        )

    files: dict[str, Content] = {
        "/etc/os-release": _assignments(
            NAME="Rocky Linux",
            PRETTY_NAME="Rocky Linux 9.6 (Blue Onyx)",
            ID="rocky",
            ID_LIKE="rhel centos fedora",
            VERSION_ID="9.6",
            PLATFORM_ID="platform:el9",
        ),
        "/etc/rocky-release": "Rocky Linux release 9.6 (Blue Onyx)\n",
        "/etc/yum.repos.d/rocky.repo": "\n".join([repository("BaseOS"), repository("AppStream"), repository("CRB", 0)]),
        "/etc/yum.repos.d/rocky-extras.repo": repository("extras"),
        key: packaging.public_key(),
    }
    return _release_package("rocky-release", "9.6-1.el9", "9", files)


def _release_package(name: str, version: str, major: str, files: dict[str, Content]) -> Package:
    """The only package in the host's database. dnf reads $releasever from it, and scriptlets need /bin/sh."""
    links = {f"/etc/{alias}-release": Link(name) for alias in ("redhat", "system")}
    provides = ["system-release", "redhat-release", f"system-release(releasever) = {major}", "/bin/sh"]
    return Package(name, version, {**files, **links}, provides=provides, noarch=True)


def _assignments(**values: str) -> str:
    return "".join(f"{name}={value}\n" if value.isalpha() else f'{name}="{value}"\n' for name, value in values.items())
