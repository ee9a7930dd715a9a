# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A system that the collection cannot install packages on can still take a wheel or an image."""

from __future__ import annotations

from ...module_utils.host.model import Host
from ..model.settings import Settings
from ..spelling import suggestion
from . import catalogue
from .findings import Finding, RefusedError, warning
from .fit import NoRouteError
from .methods import is_bundled
from .systems import System, identify


def is_misspelt(settings: Settings, host: Host) -> bool:
    names = [*(name for lineage in catalogue.LINEAGES.values() for name in lineage.titles), *catalogue.DERIVATIVES]
    return bool(settings["os"] and host["os"]["name"] not in names and suggestion(host["os"]["name"], names))


def identify_for_method(host: Host, settings: Settings, upstream: str | None) -> tuple[System, Settings, list[Finding]]:
    """Return the system, and the settings with which it can be served."""
    try:
        system, findings = identify(host, settings, upstream)
    except RefusedError as error:
        if is_misspelt(settings, host):
            raise
        if not is_bundled(settings):
            raise NoRouteError(str(error)) from None
        settings = {**settings, "system_packages": False}
        system = identify(host, settings, upstream)[0]
        doubt = (
            f"{system.title} is not in the compatibility data, so no system package is installed on it, as with "
            "torchyard_system_packages: false. The GPU's driver must be installed already, and the user must have "
            "access to the GPU."
        )
        findings = [warning(doubt)]
    return system, settings, findings
