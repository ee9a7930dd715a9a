# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Say where the chosen toolkit lies, and how it is laid out."""

from __future__ import annotations

from typing import Mapping

from ...module_utils.host.model import Host
from ..identity import packages_digest
from ..model.plan import Toolkit
from ..model.settings import Settings
from . import catalogue
from .choice import Choice, conda_cudnn
from .criteria import all_installs
from .revisions import Edition, with_names
from .versions import series


def toolkit_for(
    choice: Choice, archs: str, settings: Settings, host: Host, edition: Edition, facts: Mapping[str, object]
) -> Toolkit | None:
    """`archs` are the targets as the toolkit's variable takes them."""
    backend, version, source = choice.pair.backend, choice.pair.toolkit, choice.toolkit_source
    if version is None:
        return None
    therock = backend == "rocm" and catalogue.rocm_row(version).therock
    layout = edition.read("toolkits", {**facts, "source": source, "therock": therock})
    packages = _conda_packages(layout.get("packages", []), choice, version)
    if source == "installed" and (choice.install or "/" in settings["toolkit"]):
        path = choice.install.path if choice.install else host.get("named_toolkit") or settings["toolkit"]
    else:
        place = {"prefix": host["prefix"]["path"], "digest": packages_digest(packages)}
        path = with_names(layout["path"], {"version": version, "series": series(version), **place})
    rivals = all_installs(backend, host) if source == "vendor" and settings["system_packages"] else []
    names = {"path": path, "archs": archs}
    toolkit: Toolkit = {
        "source": source,
        "path": path,
        "replaces": [install.path for install in rivals if install.origin == "vendor" and not install.side_by_side],
        "role": layout["role"],
        "home_variable": layout["home_variable"],
        "host_compiler_variable": layout.get("host_compiler_variable"),
        "build_env": {name: with_names(value, names) for name, value in layout["build_env"].items()},
        "compiler": layout["compiler"],
        "build_path": layout["build_path"],
        "programs": layout["programs"],
        "libraries": layout["libraries"],
    }
    if packages:
        toolkit["packages"] = packages
    return toolkit


def _conda_packages(listed: list[str], choice: Choice, version: str) -> list[str]:
    names = {"version": version, "cudnn": choice.cudnn or conda_cudnn(version), "gcc": str(choice.compiler[1])}
    return [with_names(package, names) for package in listed]
