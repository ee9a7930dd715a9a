# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decide what a release holds besides the compiled wheels."""

from __future__ import annotations

import re
from typing import Iterator, Sequence

from .. import pypa
from ..model.plan import BUILT, KeyedPlan, Packages, Project, torch_origin
from ..model.settings import Backend, Settings
from .findings import BUILD_ROLES, DEPLOY_ROLES, Finding, firm_refusal, warning
from .revisions import shipped_extensions
from .versions import below

OFFICIAL_INDEX = "https://download.pytorch.org/whl/"
_OLDEST_FOR_TRITON = "7.0"
_FOR_LIBTORCH = ["cmake", "ninja"]
_FOR_TESTS = ["expecttest", "hypothesis", "psutil", "pytest"]


def packages_of(
    projects: Sequence[Project], backend: Backend, triton: str | None, settings: Settings, official_tag: str | None
) -> Packages:
    torch, checks = projects[0], settings["all_checks"]
    packages = Packages(official=[], index=None, files=[], extra=list(settings["packages"]))
    packages["extra"] += _FOR_LIBTORCH * ("libtorch" in checks) + _FOR_TESTS * ("tests" in checks)
    if torch["origin"] == "index":
        given = {pypa.parse_wheel_filename(file["name"])[0] for file in settings["wheels"]}
        wanted = (
            project for project in projects if project["origin"] == "index" and project["distribution"] not in given
        )
        packages["official"] = [f"{project['distribution']}=={project['version']}" for project in wanted]
        packages["index"] = official_tag and OFFICIAL_INDEX + official_tag
        packages["files"] = settings["wheels"]
        packages["extra"].append("numpy")
    elif settings["compile"] and triton and torch["origin"] != "interpreter":
        # An official wheel requires its Triton by itself; one from source does not.
        if backend == "cuda":
            packages["extra"].append(f"triton=={triton}")
        elif backend == "rocm":
            name = "pytorch-triton-rocm" if below(torch["version"], "2.10") else "triton-rocm"
            packages["official"], packages["index"] = [f"{name}=={triton}"], OFFICIAL_INDEX
    if settings["compile"]:
        packages["extra"].append("setuptools")  # both Triton and Inductor import it
    return packages


def check_findings(plan: KeyedPlan, settings: Settings) -> Iterator[Finding]:
    checks, method, origin = plan["checks"], plan["method"], torch_origin(plan)
    if "compile" in checks and origin != "image":
        if below(plan["torch"], "2.0"):
            text = f"torch {plan['torch']} has no torch.compile, which came with 2.0. Unset torchyard_compile."
            yield firm_refusal(text, DEPLOY_ROLES)
        elif plan["backend"] != "cpu" and origin in BUILT and not plan["triton"]:
            yield warning(f"The Triton of torch {plan['torch']} is not known. Add it to torchyard_packages.")
    compiles_for = plan["archs"] if "compile" in checks and plan["backend"] == "cuda" else []
    if too_old := ", ".join(arch for arch in compiles_for if below(arch, _OLDEST_FOR_TRITON)):
        yield warning(
            f"torch.compile needs compute capability {_OLDEST_FOR_TRITON}, so its check will fail on {too_old}. "
            "Unset torchyard_compile for this host."
        )
    yield from _not_compiled(settings)
    if "tests" in checks and origin not in BUILT:
        text = f"torchyard_test_files come with torch's source, which the method {method} does not have. Unset them."
        yield firm_refusal(text, DEPLOY_ROLES)
    if "libtorch" in checks and plan["toolkit"] and plan["toolkit"]["source"] == "bundled":
        text = (
            "A C++ program needs the toolkit's headers, which a prebuilt wheel does not bring. "
            "Set torchyard_toolkit: vendor, or take libtorch out of torchyard_checks."
        )
        yield firm_refusal(text, DEPLOY_ROLES)
    if checks and settings["verify"] != "device":
        yield warning(f"With torchyard_verify: build_only, these checks do not run: {', '.join(checks)}.")


def _not_compiled(settings: Settings) -> Iterator[Finding]:
    for requirement in settings["packages"]:
        name = pypa.canonicalize_name(re.split(r"[^\w.-]", requirement)[0])
        if name in settings["extensions"]:
            text = f"{name} is in both torchyard_extensions and torchyard_packages. Take it out of torchyard_packages."
            yield firm_refusal(text, DEPLOY_ROLES | BUILD_ROLES)
        elif name in shipped_extensions() and "@" not in requirement:  # a URL can name a wheel for this very torch
            yield warning(
                f"The {name} in torchyard_packages is not compiled against this torch, so it may not install or load. "
                "Move it to torchyard_extensions."
            )
