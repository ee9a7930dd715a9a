# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turn a plan into the trial that goes before its compile."""

from __future__ import annotations

import glob
import shlex
from typing import Iterable, Mapping

from ..module_utils.builder.downloads import web_mirrors
from ..module_utils.mirrors import mirrored
from ..module_utils.trial.model import Kernel, Servers, Trial
from . import pypa
from .jobs import Tools, build_path, build_variables
from .model.plan import Plan, Project, Toolkit, built_projects, torch_origin
from .releases import environment_for
from .wheelhouse import WheelhouseError

_UPSTREAM = "https://github.com/"
# Where libraries lie beside the toolkit's top: in a conda toolkit, in NVIDIA's HPC SDK, and in ROCm before 5.2.
_OTHER_ROOTS = {"cuda": ["targets/*", "../../math_libs/{version}*"], "rocm": ["roc*", "hip*", "miopen"]}
_DEVICE_OPTIONS = {
    "cuda": ["CUDAFLAGS", "CMAKE_CUDA_FLAGS", "TORCH_NVCC_FLAGS"],
    "rocm": ["HIPFLAGS", "CMAKE_HIP_FLAGS"],
}
_BEFORE_OFFLOAD_ARCH = "<4.0"


def trial_for(plan: Plan, project: Project, key: str, tools: Tools, release_env: Mapping[str, object]) -> Trial:
    """`release_env` holds the variables that the site wants a release to set."""
    env, toolkit, standard = (
        build_variables(plan, project, tools),
        plan["toolkit"],
        f"-std=c++{project['cxx_standard']}",
    )
    links = {name: link for name, link in project["links"].items() if not _is_set(plan, link.get("unless_set", []))}
    has_kernels = toolkit and toolkit["path"] and project["gpu_libraries"]
    return {
        "key": key,
        "work_dir": plan["site"]["work_dir"],
        "user": plan["site"]["build_user"],
        "tools": {
            "env": env,
            "path": build_path(plan, tools),
            "compiler": [env["CXX"], standard, *_options(env, ["CXXFLAGS", "LDFLAGS"])],
            "kernel": _kernel(plan, toolkit, env, standard, release_env) if toolkit and has_kernels else None,
            "roots": _roots(plan, toolkit) if toolkit else [],
            "libraries": {name: link.get("header") for name, link in links.items()},
        },
        "servers": _servers(plan, project, tools),
    }


def _kernel(
    plan: Plan, toolkit: Toolkit, env: Mapping[str, str], standard: str, wanted: Mapping[str, object]
) -> Kernel:
    targets, release = plan["build_archs"], environment_for(plan, wanted)
    if plan["rocm"]:
        option = "--amdgpu-target" if plan["rocm"] in pypa.SpecifierSet(_BEFORE_OFFLOAD_ARCH) else "--offload-arch"
        options = ["-DTRIAL_ROCM", *(f"{option}={target}" for target in targets)]
    else:
        options = ["-ccbin", env["CUDAHOSTCXX"], *(option for target in targets for option in _gencode(target))]
    # A driver that this run installs may wait for a reboot, and the compile need not.
    usable = plan["verify"] == "device" and plan["device_count"] > 0 and not plan["driver"]
    return {
        "compiler": [
            f"{toolkit['path']}/{toolkit['compiler']}",
            standard,
            *options,
            *_options(env, _DEVICE_OPTIONS[plan["backend"]]),
        ],
        "toolkit": f"ROCm {plan['rocm']}" if plan["rocm"] else f"CUDA {plan['cuda']}",
        "targets": targets,
        "user": plan["site"]["user"] if usable else None,
        "env": {"LD_LIBRARY_PATH": ":".join(release["libraries"]), **release["default"], **release["set"]},
    }


def _gencode(target: str) -> list[str]:
    number = target.removesuffix("+PTX").replace(".", "")
    kinds = ["sm", "compute"] if target.endswith("+PTX") else ["sm"]
    return [f"-gencode=arch=compute_{number},code={kind}_{number}" for kind in kinds]


def _options(env: Mapping[str, str], names: Iterable[str]) -> list[str]:
    options = []
    for name in names:
        try:
            options += shlex.split(env.get(name, ""))
        except ValueError:
            raise WheelhouseError(f"{name} in torchyard_build_env has a quote that is not closed. Close it.") from None
    return options


def _roots(plan: Plan, toolkit: Toolkit) -> list[str]:
    if toolkit["path"] in ("", "/usr"):  # the compiler looks there by itself
        return []
    top, version = glob.escape(toolkit["path"]), plan["rocm"] or plan["cuda"]
    return [top, *(f"{top}/{other.format(version=version)}" for other in _OTHER_ROOTS[plan["backend"]])]


def _servers(plan: Plan, first: Project, tools: Tools) -> Servers:
    site, built = plan["site"], built_projects(plan)
    to_come = built[[project["name"] for project in built].index(first["name"]) :]
    cloned = [project["source"]["repo"] for project in to_come if _is_cloned(project)]
    downloads = [url for project in to_come for url in _downloads(plan, project)]
    pages = [mirrored(url, web_mirrors(site["mirrors"])) for url in downloads if not url.endswith(".git")]
    # An installed torch may come with all that a build needs, and a controller fetches its packages at once.
    needs_index = site["fetch"] != "controller" and torch_origin(plan) != "interpreter"
    path = {"PATH": ":".join([*tools["path"], "/usr/local/bin", "/usr/bin", "/bin"])} if tools["path"] else {}
    return {
        "repositories": [*cloned, *(url for url in downloads if url.endswith(".git"))],
        "pages": [url for url in pages if url.startswith("http")],
        "pip_of": plan["interpreter"] if needs_index else None,
        "mirrors": site["mirrors"],
        "env": {**site["download_env"], **path},
    }


def _is_cloned(project: Project) -> bool:
    return not project["source"]["path"] and "sdist" not in project["source"]


def _downloads(plan: Plan, project: Project) -> list[str]:
    """A source from elsewhere may hold these itself, so it is asked only for those that the site has mirrored."""
    source, mirrors = project["source"], plan["site"]["mirrors"]
    upstream = not source["path"] and mirrored(source["repo"], mirrors).startswith(_UPSTREAM)
    urls = [url for url, unless_set in project["downloads"].items() if not _is_set(plan, unless_set)]
    return [url for url in urls if upstream or mirrored(url, mirrors) != url]


def _is_set(plan: Plan, words: Iterable[str]) -> bool:
    """Tell whether the user has switched a part off or said where it is, by a variable with one of these words."""
    return any(word in name for word in words for name in plan["build"]["env"])
