# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What each method provides, and the settings that it would ignore or cannot keep."""

from __future__ import annotations

from typing import Mapping

from ...module_utils.host.model import Host
from ..model.plan import BUILT, Origin
from ..model.settings import Method, Settings
from .findings import RefusedError

DEFAULT_IMAGE = "rocm/pytorch:latest"
# Where each method takes torch from, and where torchvision. An extension is always compiled.
ORIGINS: dict[Method, tuple[Origin, Origin]] = {
    "wheel": ("compile", "compile"),
    "develop": ("editable", "compile"),
    "installed": ("interpreter", "compile"),
    "prebuilt": ("index", "index"),
    "container": ("image", "image"),
}
COMPILES_TORCH = tuple(method for method, (torch, _others) in ORIGINS.items() if torch in BUILT)
COMPILES_VISION = tuple(method for method, (_torch, others) in ORIGINS.items() if others in BUILT)
_ONLY_WITH = {
    "torch_patches": ("wheel",),
    "torch_source": COMPILES_TORCH,
    "vision_patches": COMPILES_VISION,
    "vision_source": COMPILES_VISION,
    "wheels": ("prebuilt",),
    "image": ("container",),
    "packages": (*COMPILES_VISION, "prebuilt"),
    "extensions": (*COMPILES_VISION, "prebuilt"),
    "checks": (*COMPILES_VISION, "prebuilt"),
    "mpi": COMPILES_VISION,
    "mnist": (*COMPILES_VISION, "prebuilt"),
}
# A stack may name these for its versions' sake, whatever the method.
_UNLESS_FROM_THE_STACK = {
    "torch_repo": COMPILES_TORCH,
    "vision_repo": COMPILES_VISION,
    "build_env": COMPILES_VISION,
    "build_requirements": COMPILES_VISION,
}


def is_bundled(settings: Settings) -> bool:
    """Tell whether torch brings its toolkit with it, so that the host gets none."""
    return settings["method"] not in COMPILES_VISION and settings["toolkit"] == "auto"


def ignored_by(method: Method, settings: Settings) -> list[str]:
    """Name the settings that are given, and would have no effect."""
    given: Mapping[str, object] = settings
    own = {name: methods for name, methods in _UNLESS_FROM_THE_STACK.items() if name not in settings["from_stack"]}
    return [name for name, methods in {**_ONLY_WITH, **own}.items() if given[name] and method not in methods]


def check_method(settings: Settings, host: Host) -> None:
    method = settings["method"]
    for name in ignored_by(method, settings):
        raise RefusedError(
            f"torchyard_{name} has no effect with torchyard_method: {method}. "
            f"Unset it, or use the method {' or '.join({**_ONLY_WITH, **_UNLESS_FROM_THE_STACK}[name])}."
        )
    if method in ("develop", "container"):
        if settings["fetch"] == "controller":
            raise RefusedError(
                f"With torchyard_method: {method} the host does its own downloads. "
                "Set torchyard_fetch: hosts, with torchyard_mirrors or torchyard_proxy if it has no internet."
            )
        if not settings["switch"]:
            raise RefusedError(
                f"The method {method} makes no release, so the switch to one cannot be put off. Set torchyard_switch: "
                "true."
            )
    if method == "develop":
        if not settings["torch_source"]:
            raise RefusedError("torchyard_method: develop builds in your checkout. Name it in torchyard_torch_source.")
        if host["owner"]["name"] == "root" and not settings["os"]:
            raise RefusedError(
                "torchyard_method: develop would compile as root. Name the checkout's owner in torchyard_user."
            )


def image_for(backend: str, settings: Settings) -> str | None:
    if settings["method"] != "container":
        return None
    if not settings["image"] and backend != "rocm":
        raise RefusedError(f"There is no default image for the backend {backend}. Name one in torchyard_image.")
    return settings["image"] or DEFAULT_IMAGE
