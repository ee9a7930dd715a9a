# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turn a plan into the job that a builder runs."""

from __future__ import annotations

import base64
import hashlib
import re
from pathlib import Path
from typing import Any, Mapping, TypedDict

from ansible.module_utils.parsing.convert_bool import boolean

from ..module_utils.builder.model import (
    CollectionSpec,
    CompileSpec,
    ExtensionSpec,
    Job,
    Narrowing,
    PatchFile,
    PythonSpec,
)
from ..module_utils.cxx_flags import cxx_flags
from ..module_utils.gpu_code import runnable_on
from ..module_utils.mirrors import mirrored
from ..module_utils.release.model import CORE
from .claims import Claim
from .model.plan import Plan, Project, builds_on_ready_made, extensions, has_conda_toolkit, torch_origin, wheel_version
from .model.stored import READY_MADE
from .supplies import SOURCE_ARCHIVE
from .wheelhouse import WheelhouseError

_LAUNCHER = Path(__file__).parents[2] / "roles/source_build/files/narrow_targets.py"
_TRITON = re.compile(r"triton(?![\w.-])", re.IGNORECASE)


class Tools(TypedDict):
    """What preparing the builder has found out."""

    cc: str
    cxx: str
    path: list[str]  # from the role toolchain
    toolkit_env: dict[str, str]  # from rocm_packages
    torch_env: dict[str, str]  # from cmake_patches


class Tuning(TypedDict):
    """How the builder spends its resources. No key sees any of it."""

    jobs: int
    niceness: int
    desktop: bool | None
    stall_minutes: float
    keep_days: float
    ccache_size: str
    shared_cache: str


def tuning_of(typed: Mapping[str, Any]) -> Tuning:
    """Take the values as people give them; INI and `-e` give text."""
    return {
        "jobs": int(float(typed["jobs"])),
        "niceness": int(float(typed["niceness"])),
        "desktop": None if str(typed["desktop"]).strip().lower() == "auto" else boolean(typed["desktop"], strict=False),
        "stall_minutes": float(typed["stall_minutes"]),
        "keep_days": max(float(typed["keep_days"]), 1),
        "ccache_size": str(typed["ccache_size"]),
        "shared_cache": str(typed.get("shared_cache") or ""),
    }


def job_for(plan: Plan, project: Project | None, claim: Claim, tools: Tools, tuning: Tuning) -> Job:
    """Without a project, the job collects the run-time packages."""
    site = plan["site"]
    return {
        "key": claim["key"],
        "work_dir": site["work_dir"],
        "user": site["build_user"],
        "python": _python(plan, project),
        "wheels": [*claim["wheels"]],
        "compilation": project and _compilation(plan, project, claim, tools, tuning),
        "collection": None if project else _collection(plan, claim),
        "supplies": supplies_directory(plan, claim),
        "offline": site["fetch"] == "controller",
        "mirrors": site["mirrors"],
        "download_env": site["download_env"],
        "stall_minutes": tuning["stall_minutes"],
        "keep_days": tuning["keep_days"],
        "niceness": tuning["niceness"],
        "desktop": tuning["desktop"],
    }


def supplies_directory(plan: Plan, claim: Claim) -> str:
    return f"{plan['site']['work_dir']}/supplies/{claim['key']}"


def patch_files(project: Project) -> list[PatchFile]:
    files: list[PatchFile] = []
    for patch in project["source"]["patches"]:
        content = Path(patch["path"]).read_bytes()
        if hashlib.sha256(content).hexdigest() != patch["sha256"]:
            raise WheelhouseError(f"{patch['path']} has changed since this run planned. Run again.")
        files.append({"name": patch["name"], "content": base64.b64encode(content).decode()})
    return files


def _python(plan: Plan, project: Project | None) -> PythonSpec:
    site, develops = plan["site"], torch_origin(plan) == "editable"
    # The path shows in compile commands, so a name that stays the same keeps ccache's entries valid.
    purpose = "torch" + ".".join(plan["torch"].split(".")[:2]) if plan["builds"] else "collect"
    if project and project["name"] not in CORE:
        purpose += f"-{project['name']}"
    own = f"{site['work_dir']}/envs/{plan['python_source']}-{plan['python']}-{purpose}"
    return {
        "interpreter": plan["interpreter"],
        "version": plan["python"],
        "inherit": torch_origin(plan) == "interpreter",
        "path": f"{site['prefix']}/develop" if develops else own,
        "keep": develops,
        "requirements": (project or plan["build"])["requirements"] if plan["builds"] else [],
        "constraints": plan["build"]["constraints"],
    }


def _compilation(plan: Plan, project: Project, claim: Claim, tools: Tools, tuning: Tuning) -> CompileSpec:
    source, toolkit = project["source"], plan["toolkit"]
    sent = f"{supplies_directory(plan, claim)}/{SOURCE_ARCHIVE}" if plan["site"]["fetch"] == "controller" else None
    spec: CompileSpec = {
        "source": {
            "repo": source["repo"],
            "commit": claim["commit"] or "",
            "path": source["path"] or sent,
            "in_place": project["origin"] == "editable",
            "patches": patch_files(project),
            "tree": f"{plan['backend']}/{project['name']}",
        },
        "expect": {
            "version": wheel_version(plan, project),
            "backend": plan["backend"],
            "archs": plan["archs"],
            "gpu_libraries": project["gpu_libraries"],
            "switches": project["switches"],
        },
        "prepare": project["prepare"],
        "command": project["command"],
        "install": torch_origin(plan) == "editable",
        "tests": project["tests"],
        "env": build_variables(plan, project, tools),
        "path": build_path(plan, tools),
        "uses_cmake": project["uses_cmake"],
        "uses_hipcc": project["uses_hipcc"],
        "shortcuts": project["shortcuts"],
        "jobs": tuning["jobs"],
        "memory_per_job_mb": project["memory_per_job_mb"],
        "ccache_size": tuning["ccache_size"],
        "toolkit_path": toolkit["path"] if toolkit else None,
    }
    if tuning["shared_cache"]:
        spec["shared_cache"] = tuning["shared_cache"]
    if plan["mpi"] and project["name"] == "torch":
        spec["mpi"] = plan["mpi"]
    if project["openmp_blas"] and not has_conda_toolkit(plan):  # it is the system's
        spec["openmp_blas"] = True
    if project["pip_libraries"]:
        spec["pip_libraries"] = project["pip_libraries"]
    if "sdist" in source:
        spec["source"]["sdist"] = source["sdist"]
        if not project["version_variable"]:  # pip has matched it already, and takes 1.0 for 1.0.0
            spec["expect"]["version"] = ""
    if project["name"] not in CORE:
        spec["expect"]["archs"], spec["extension"] = project["archs"], _extension(plan, project)
    return spec


def _extension(plan: Plan, project: Project) -> ExtensionSpec:
    narrowing: Narrowing | None = None
    if project["narrows_gencode"] and project["archs"]:
        choices = [runnable_on(arch) for arch in project["archs"]]
        narrowing = {"script": _LAUNCHER.read_text(encoding="utf-8"), "choices": choices}
    return {
        "name": project["name"],
        "cxx_standard": project["cxx_standard"] if project["raises_cxx_standard"] else None,
        "narrowing": narrowing,
        "gpu_code_optional": project["gpu_code_optional"],
        "triton": plan["triton"],
    }


def build_path(plan: Plan, tools: Tools) -> list[str]:
    toolkit = plan["toolkit"]
    return [*tools["path"], *([f"{toolkit['path']}/{part}" for part in toolkit["build_path"]] if toolkit else [])]


def build_variables(plan: Plan, project: Project, tools: Tools) -> dict[str, str]:
    """Later layers win, so the user's own variables come last."""
    env = {"CC": tools["cc"], "CXX": tools["cxx"]}
    if toolkit := plan["toolkit"]:
        env.update({toolkit["home_variable"]: toolkit["path"], **toolkit["build_env"]})
        if toolkit["host_compiler_variable"]:
            env[toolkit["host_compiler_variable"]] = tools["cxx"]
    env.update({**tools["toolkit_env"], **project["env"], **(tools["torch_env"] if project["name"] == "torch" else {})})
    if project["version_variable"]:
        env[project["version_variable"]] = wheel_version(plan, project)
    env.update(plan["build"]["env"] if project["name"] in CORE else {})
    return {**env, "CXXFLAGS": cxx_flags(env, *project["cxx_flags"])} if project["cxx_flags"] else env


def _collection(plan: Plan, claim: Claim) -> CollectionSpec:
    packages = plan["packages"]
    spec: CollectionSpec = {
        "official": packages["official"],
        "index": packages["index"] and mirrored(packages["index"], plan["site"]["mirrors"]),
        "files": [file["name"] for file in packages["files"]],
        "extra": [] if builds_on_ready_made(plan) else packages["extra"],
    }
    if READY_MADE in claim["entries"]:
        spec = {"official": [], "index": None, "files": [], "extra": packages["extra"]}
    if extensions(plan) and not any(map(_TRITON.match, packages["extra"])):  # one that is named there holds
        spec["triton"] = plan["triton"]
    return spec
