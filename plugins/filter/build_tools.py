# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose a host's compiler and build packages from the names that its system has for them."""

from __future__ import annotations

DOCUMENTATION = r"""
name: build_tools
short_description: Choose the compiler and the build packages that a plan needs
version_added: 0.2.0
description: [Serves the role toolchain.]
positional: plan
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: The role's names for the host's system., type: dict, required: true}
  plan: {description: The host's C(torchyard_plan)., type: dict, required: true}
"""

RETURN = r"""
_value: {description: The fields of C(BuildTools) in this file., type: dict}
"""

from typing import Any, Callable, Mapping, TypedDict

from ..module_utils.compiler import COMMANDS
from ..plugin_utils.model.plan import Plan, has_conda_toolkit


class BuildTools(TypedDict):
    commands: list[str]  # for C and for C++
    paths: list[str]  # where the packages put those two
    compiler_packages: list[str]
    packages: list[str]  # all that are installed
    run_time_packages: list[str]  # those that a release's checks still need after the build


def build_tools(names: Mapping[str, Any], plan: Plan) -> BuildTools:
    family, major = plan["compiler"]["family"], plan["compiler"]["major"]
    if plan["toolkit"] and has_conda_toolkit(plan):
        return BuildTools(
            commands=list(COMMANDS[family]),
            paths=[f"{plan['toolkit']['path']}/bin/{command}" for command in COMMANDS[family]],
            compiler_packages=[],
            packages=_named(plan) if plan["builds"] else [],
            run_time_packages=[],
        )
    compiler = names["stock_gcc" if (family, major) == ("gcc", names.get("stock_gcc_major")) else family]
    essential = [*compiler["packages"], *names["base_packages"]]
    compiles = {"compile", "libtorch"} & set(plan["checks"])
    # A distribution keeps the headers of its torch in packages of their own, which the site names for the builder.
    essential += plan["build"]["packages"] if compiles and plan["method"] == "installed" else []
    return BuildTools(
        commands=list(COMMANDS[family]),
        paths=[compiler["path"] % command for command in COMMANDS[family]],
        compiler_packages=compiler["packages"],
        packages=list(dict.fromkeys(essential + (_for_builders(names, plan) if plan["builds"] else []))),
        run_time_packages=essential if compiles else [],
    )


def _for_builders(names: Mapping[str, Any], plan: Plan) -> list[str]:
    build, mold_since = plan["build"], names["mold_since"].get(plan["os"]["name"])
    # Debian testing and unstable have no number, and are newer than any release.
    has_mold = mold_since and not 0 < plan["os"]["major"] < mold_since
    usual_blas = names["openmp_blas_packages" if plan["projects"][0]["openmp_blas"] else "blas_packages"]
    return [
        *names["git_packages"],
        *names["codec_packages"],
        *(usual_blas if build["blas_packages"] == "auto" else build["blas_packages"]),
        *(names["rocm_packages"] if plan["backend"] == "rocm" else []),
        *(["mold"] if has_mold and plan["method"] != "installed" else []),
        *(names["caffe2_packages"] if build["caffe2"] else []),
        *_named(plan),
    ]


def _named(plan: Plan) -> list[str]:
    return [*plan["build"]["packages"], *(name for project in plan["projects"] for name in project["system_packages"])]


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"build_tools": build_tools}
