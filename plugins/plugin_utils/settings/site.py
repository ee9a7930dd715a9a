# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the settings that describe a site: paths, users, mirrors and proxies.

Errors never quote a URL, because a malformed one can hide its password from redaction.
"""

from __future__ import annotations

import os
import posixpath
import re
from contextlib import suppress
from urllib.parse import SplitResult, urlsplit

from ...module_utils.redact import host_without_tls
from ..model.settings import Settings
from ..planner import catalogue
from ..planner.systems import INNER_SYSTEMS
from .values import SettingError, choice, mapping, text, words

_SHARED_DIRECTORY = re.compile(
    r"~|/(bin|boot|dev|etc|home|lib|lib64|opt|proc|root|run|sbin|srv|sys|tmp)?"
    r"|/usr(/bin|/lib|/local)?|/var(/cache|/lib|/tmp)?"
)
_PIP_INDEX, _CONDA_CHANNEL = "pypi", "conda-forge"
_OS_RELEASE = re.compile(
    r"([a-z]+?)(?:[ _-]?(?:linux|stream))?[ _:-]*(\d{1,2})(?:(04|10)|\.(\d{1,4})(?:\.\d{1,4})?)?(?: lts)?", re.ASCII
)
_OS_NAMES = {"alma": "almalinux", "el": "rhel", "redhat": "rhel", "oracle": "ol"}
_OS_NAMES.update({spelling: name for name, row in catalogue.DERIVATIVES.items() for spelling in row.spellings})


def host_path(value: object) -> str:
    path = text(value)
    if not (path.startswith(("/", "~/")) or path == "~"):
        raise SettingError(f"is {path!r}. Give an absolute path, or one that starts with ~/.")
    if re.search(r"[:;\\]", path) or ".." in path.split("/"):
        raise SettingError(f"is {path!r}. Search paths cannot hold ':', ';', '\\' or '..': choose a path without them.")
    return posixpath.normpath(re.sub("/+", "/", path))


def own_directory(value: object) -> str:
    path = host_path(value)
    if '"' in path:
        raise SettingError("holds a double quote, which Lmod would take for code. Choose a path without one.")
    if _SHARED_DIRECTORY.fullmatch(path):
        raise SettingError(
            f"is {path}, which other software uses too. Give it a directory of its own: {path.rstrip('/')}/torchyard."
        )
    return path


def controller_path(value: object) -> str:
    path = os.path.expanduser(text(value))
    if not os.path.isabs(path):
        raise SettingError(f'is {path!r}. Give an absolute path, such as "{{{{ inventory_dir }}}}/{path}".')
    return os.path.normpath(path)


def keyword_or_path(value: object, keywords: tuple[str, ...]) -> str:
    if "/" in text(value):
        return host_path(value)
    try:
        return choice(value, keywords)
    except SettingError as error:
        raise SettingError(f"{error} An absolute path also works; a version belongs in a _version setting.") from None


def user(value: object) -> str:
    name = text(value)
    if not re.fullmatch(r"\w[\w.@\\-]*\$?", name) or name.isdigit():
        raise SettingError(f"is {name!r}, which is not a user name. Give the name of an account on the host.")
    return name


def allow(value: object) -> list[str]:
    consents = ("driver", "reboot", "replace_toolkit", "default_compiler", "unsigned", "engine")
    return sorted({choice(word, consents) for word in words(value)})


def os_release(value: object) -> str:
    typed = re.sub(r"pop[!_ -]+os", "popos", text(value).lower()).replace("linux mint", "mint")
    for base, row in catalogue.SYSTEMS.items():
        if row.codename and re.fullmatch(rf"(?:{base.split('-')[0]}[ _:-]*)?{row.codename}", typed):
            return str(base)
    if re.fullmatch(r"arch(?:[ _-]?linux)?", typed):
        return "arch-"  # it has no versions
    found = _OS_RELEASE.fullmatch(typed)
    if not found:
        raise SettingError(f"is {text(value)!r}. Write it like ubuntu-22.04, debian-13, centos-7 or rocky-9.")
    name, major, minor = _OS_NAMES.get(found[1], found[1]), int(found[2]), found[3] or found[4]
    if name in ("ubuntu", "pop"):  # a point release is no release of its own
        return f"{name}-{major}.{int(minor or 4):02}"
    return f"{name}-{major}.{minor}" if minor else f"{name}-{major}"


def inside(value: object) -> str | None:
    """Return `auto`, or a system whose packages the data knows."""
    typed = str(value).lower() if isinstance(value, bool) else text(value).lower()
    if typed in ("false", "no", "off"):
        return None
    if typed == "auto":
        return typed
    for name, rolling in catalogue.ROLLING.items():
        distribution, suite = name.split("-")
        if re.fullmatch(rf"(?:{distribution}[ _:-]*)?(?:{suite}|{rolling.row.codename})", typed):
            return str(name)
    with suppress(SettingError):
        release = os_release(typed)
        for name in (release, release.partition(".")[0]):
            if name in INNER_SYSTEMS:
                return name
    raise SettingError(f"is {typed!r}. Write auto, or one of these systems: {', '.join(INNER_SYSTEMS)}.")


def checksum(value: object) -> str:
    found = re.fullmatch(r"(?:sha256:)?([0-9a-f]{64})", text(value).lower())
    if not found:
        raise SettingError("must be a SHA-256 checksum: sha256: and 64 hexadecimal digits.")
    return f"sha256:{found[1]}"


def _split(address: str) -> SplitResult:
    try:
        parts = urlsplit(address)
        usable = parts.scheme and (parts.hostname or parts.scheme == "file") and parts.port != 0
    except ValueError:
        usable = False
    if not usable or re.search(r"\s", address):
        raise SettingError(
            "holds something that is not a URL. Write it like https://example.org/path, and percent-encode special "
            "characters in a password."
        )
    return parts


def whole_login(address: str) -> str:
    """A / ends the login, so git and curl would take the user for the server and the password for its port."""
    if re.match(r"[\w+.-]+://[^/@:\[]*:(?!\d*/)[^/@]*/.*@", address):
        raise SettingError("holds a URL with a / in its password. Write that / as %2F.")
    return address


def url(value: object) -> str:
    _split(whole_login(text(value)))
    return text(value)


def public_url(value: object) -> str:
    address = url(value)
    if not re.fullmatch(r"(?:https?://[^/@?#]+|file://(?=/))(?:/[^?#]*)?", address):
        raise SettingError("is shown on a page. Give an https://, http:// or file:/// address with no login or query.")
    return address.rstrip("/")


def proxy(value: object) -> str:
    return url(value if "://" in text(value) else f"http://{text(value)}")


def mirrors(value: object) -> dict[str, str]:
    found = {}
    for prefix, replacement in mapping(value).items():
        if prefix.lower() in (_PIP_INDEX, _CONDA_CHANNEL):
            found[prefix.lower()] = url(replacement)
            continue
        address = whole_login(text(replacement))
        if not all(re.fullmatch(r"[a-z][\w+.-]*://\S*|\w[\w.@-]*:\S*|/\S+", side) for side in (prefix, address)):
            raise SettingError(
                f"must map URL prefixes, or the words {_PIP_INDEX} and {_CONDA_CHANNEL}, to URLs. "
                "Write it like {https://github.com/: https://git.example.org/github/}."
            )
        if prefix.endswith("/") and not address.endswith(("/", ":")):
            address += "/"
        elif address.endswith("/") and not prefix.endswith(("/", ":")) and re.fullmatch(r"\w+://[^/]+", prefix):
            address = address[:-1]
        found[prefix] = address
    return found


def _package_mirror(mirror_map: dict[str, str], name: str, host: str, path: str) -> str | None:
    """Find the mirror of a package index, given by its name or by a URL that plainly is that index."""
    if name in mirror_map:
        return mirror_map[name].rstrip("/")
    for prefix, replacement in mirror_map.items():
        found = re.fullmatch(rf"https?://{host}\.org(/{path})?/?", prefix)
        if found:
            return replacement.rstrip("/") + ("" if found[1] else f"/{path}")
    return None


def pip_index(mirror_map: dict[str, str]) -> str | None:
    return _package_mirror(mirror_map, _PIP_INDEX, r"pypi(?:\.python)?", "simple")


def conda_channel(mirror_map: dict[str, str]) -> str:
    return _package_mirror(mirror_map, _CONDA_CHANNEL, r"conda\.\w+", _CONDA_CHANNEL) or _CONDA_CHANNEL


def download_env(settings: Settings) -> dict[str, str]:
    """Return the variables that send each download tool through the site's proxy, CA and index."""
    variables: dict[str, str] = {}
    if settings["proxy"]:
        bypass = ",".join(dict.fromkeys(["localhost", "127.0.0.1", *settings["no_proxy"]]))
        variables.update(http_proxy=settings["proxy"], https_proxy=settings["proxy"], no_proxy=bypass)
        variables.update({name.upper(): value for name, value in variables.items()})
    if settings["ca_bundle"]:
        names = "SSL_CERT_FILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE PIP_CERT GIT_SSL_CAINFO CONDA_SSL_VERIFY"
        variables.update(dict.fromkeys(names.split(), settings["ca_bundle"]))
    if settings["pip_index"]:
        variables["PIP_INDEX_URL"] = settings["pip_index"]
        if trusted := host_without_tls(settings["pip_index"]):
            variables["PIP_TRUSTED_HOST"] = trusted
    return variables
