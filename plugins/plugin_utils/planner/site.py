# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The part of a plan that says where the work goes, and as whom."""

from __future__ import annotations

from ...module_utils.host.model import Host
from ..model.plan import Revisions, Site
from ..model.settings import Settings
from ..root_need import sudo_remedy, why_root
from .findings import RefusedError


def site_of(settings: Settings, host: Host, revisions: Revisions) -> Site:
    become, user = _becomes_root(settings, host), host["owner"]["name"]
    runs_as_root = become or host["login"]["uid"] == 0
    return {
        "user": user,
        "group": host["owner"]["group"] or user,
        "build_user": "torchyard" if user == "root" else user,
        "become": become,
        "as_owner": ["runuser", "-u", user, "--"] if runs_as_root and user != "root" else [],
        "prefix": host["prefix"]["path"],
        "shared_prefix": host["prefix"]["network"] if settings["shared_prefix"] is None else settings["shared_prefix"],
        "work_dir": host["work_dir"]["path"],
        "wheelhouse": settings["wheelhouse"],
        "signing_key": settings["signing_key"],
        "trusted_keys": settings["trusted_keys"],
        "downloads": settings["downloads"],
        "system_packages": settings["system_packages"],
        "allow": settings["allow"],
        "update": settings["update"],
        "revisions": revisions,
        "force": settings["force"],
        "fetch": settings["fetch"],
        "mirrors": settings["mirrors"],
        "proxy": settings["proxy"],
        "ca_bundle": settings["ca_bundle"],
        "pip_index": settings["pip_index"],
        "conda_channel": settings["conda_channel"],
        "download_env": settings["download_env"],
        "micromamba_url": settings["micromamba_url"],
        "micromamba_checksum": settings["micromamba_checksum"],
        "micromamba": settings["micromamba"],
        "host_micromamba": settings["host_micromamba"],
    }


def _becomes_root(settings: Settings, host: Host) -> bool:
    """Return whether tasks must become root; refuse if they must and cannot."""
    login, owner = host["login"], host["owner"]
    if not owner["exists"]:
        raise RefusedError(
            f"torchyard_user is {owner['name']}, who has no account on this host. Create it, or name another."
        )
    if login["uid"] == 0:
        return False
    for name, directory in (("prefix", host["prefix"]), ("work_dir", host["work_dir"])):
        if directory["closed"]:
            raise RefusedError(
                f"{login['name']} may not enter {directory['path']}, and has to read releases, logs and wheels there. "
                f"Connect as its owner, or move torchyard_{name}."
            )
    need = why_root(host, settings["system_packages"])
    if need and login["sudo"] is False:
        said = " ".join(login.get("sudo_said", "").split())[-400:].rstrip(".: ")
        remedy = sudo_remedy(said) or "Fix that, or give the sudo password with -K."
        lacks_cuda = host["gpu"]["backend"] == "cuda" and not host["cuda"] and settings["toolkit"] != "conda"
        cuda = " CUDA can then come from torchyard_toolkit: conda." if lacks_cuda else ""
        raise RefusedError(
            f"{login['name']} cannot become root, which is needed {need.purpose}{said and ': '}{said}. "
            f"{remedy} To do without root, {need.other_way}.{cuda}"
        )
    return need is not None
