# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Every hash that is stored. A changed one makes sites compile or deploy again, so tests/frozen pins them all.

A new input may enter a hash only where it differs from its default. No key may name a host, or a path of the site's.
"""

from __future__ import annotations

from typing import Mapping, Sequence

from ..module_utils.files import digest
from ..module_utils.redact import mask_logins, mask_tokens, without_credentials
from ..module_utils.release.model import CORE, Description
from .model.plan import (
    KeyedPlan,
    Project,
    Source,
    UnkeyedPlan,
    builds_on_ready_made,
    extensions,
    torch_origin,
    wheel_version,
)
from .model.stored import DEPENDENCIES, CompiledInputs, DependencyInputs, Inputs


def plan_key(plan: UnkeyedPlan, from_distribution: bool, own_requirements: Sequence[str]) -> str:
    """Hash what shapes the wheels. Hosts that agree in it share one build."""
    build, torch = plan["build"], _as_written(plan["sources"]["torch"])
    if torch_origin(plan) != "compile":
        torch.append(plan["image"] or plan["method"])
    additions = {
        "extensions": {project["name"]: _as_planned(plan, project) for project in extensions(plan)},
        "ready_made": builds_on_ready_made(plan) and _ready_made(plan),
        "mpi": _mpi(plan),
        "conda": _conda_packages(plan),
        "revisions": {project["name"]: project["revision"] for project in plan["projects"] if project["revision"]},
    }
    return digest(
        {
            "torch": plan["installed_torch"] or [plan["torch"], torch],
            "vision": [plan["vision"], _as_written(plan["sources"]["vision"])],
            "toolkit": [plan["backend"], plan["rocm"], plan["cuda"], plan["cudnn"], from_distribution],
            "archs": plan["build_archs"],
            "platform": [plan["os"]["release"], plan["machine"], plan["python"], plan["compiler"]],
            "env": _without_jobs(build["env"]),
            "requirements": sorted(own_requirements),
            "packages": [sorted(build["packages"]), build["blas_packages"]],
            "label": build["label"],
            "cmake_patches": build["cmake_patches"],
            **{name: value for name, value in additions.items() if value},
        }
    )


def contents_key(plan: UnkeyedPlan, key: str) -> str:
    """Name a plan's wheels together with its run-time packages."""
    wanted = [sorted(map(without_credentials, plan["packages"]["extra"])), *_ready_made(plan)]
    return f"{key}-{digest(wanted)[:8]}" if any(wanted) else key


def auto_kind(release: str, machine: str, backend: str, archs: Sequence[str], wishes: Sequence[object]) -> str:
    """Hash what `auto` was asked, so that hosts with other wishes neither take nor overwrite its choice."""
    return digest([release, machine, backend, archs, wishes])


def packages_digest(packages: Sequence[str]) -> str:
    """Name a conda toolkit's directory, so that other packages go beside those that releases use."""
    return digest(sorted(packages))[:8]


def source_name(plan: KeyedPlan, project: Project) -> str:
    """Return the name under which the commit behind a ref is recorded."""
    source = project["source"]
    if "sdist" in source:
        return f"{source['sdist']} {source['ref'] or 'newest'} on the index"
    if source["path"]:  # two builders can hold different things there
        return f"{source['path']} for {plan['key']}"
    return mask_tokens(f"{without_credentials(source['repo'])} {source['ref']}")


def compiled_inputs(plan: UnkeyedPlan, project: Project, commit: str, after: Mapping[str, str]) -> CompiledInputs:
    """`after` holds the ids of the entries that the project is compiled against."""
    env, requirements, packages = _options(plan, project)
    inputs: CompiledInputs = {
        "project": project["name"],
        "version": wheel_version(plan, project),
        "commit": commit,
        "patches": [patch["sha256"] for patch in project["source"]["patches"]],
        "torch": after.get("torch", plan["installed_torch"]),
        "backend": plan["backend"],
        "archs": plan["build_archs"],
        "toolkit": _toolkit(plan),
        "python": plan["python"],
        "os": plan["os"]["release"],
        "machine": plan["machine"],
        "compiler": plan["compiler"],
        "env": env,
        "requirements": requirements,
        "packages": packages,
        "blas_packages": plan["build"]["blas_packages"],
    }
    if others := {name: key for name, key in after.items() if name != "torch"}:
        inputs["after"] = others
    if project["name"] not in CORE:
        inputs["steps"] = _steps(project)
    if project["name"] == "torch" and (mpi := _mpi(plan)):
        inputs["mpi"] = mpi
    if project["revision"]:
        inputs["revision"] = project["revision"]
    return inputs


def dependency_inputs(plan: KeyedPlan, entries: Mapping[str, str]) -> DependencyInputs:
    constraints = plan["build"]["constraints"]
    return {"project": DEPENDENCIES, "of": dict(entries), "stock": plan["stock"], "constraints": constraints}


def ready_made_inputs(plan: UnkeyedPlan) -> DependencyInputs:
    """No extension is among them, so that adding one keeps these wheels."""
    stock = digest([_ready_made(plan), plan["os"]["release"], plan["machine"], plan["python"]])
    return {"project": DEPENDENCIES, "of": {}, "stock": stock, "constraints": plan["build"]["constraints"]}


def job_key(inputs: Inputs) -> str:
    return digest(inputs)


def unshared_job_key(plan: KeyedPlan, project: str) -> str:
    """A build tree is stamped with this, so adding an extension must not move it for any other project."""
    return digest(
        [plan["core_key"], project, *(_as_planned(plan, one) for one in extensions(plan) if one["name"] == project)]
    )


def entry_key(inputs: Inputs, files: Sequence[str] = ()) -> str:
    """The same request finds newer dependencies later on, so the files that it found are part of the entry id."""
    return digest([inputs, files]) if inputs["project"] == DEPENDENCIES else job_key(inputs)


def release_id(description: Description) -> str:
    return f"{description['torch']}-{description['backend']}-{digest(description)[:10]}"


def container_digest(image_id: str, arguments: Sequence[str]) -> str:
    """A container that is labelled with another digest is set aside. test_container_run.py pins this one."""
    return digest([image_id, arguments])


def _as_written(source: Source) -> list[object]:
    remote = source.get("sdist") or without_credentials(source["repo"])
    place = [source["path"]] if source["path"] else [remote, source["ref"]]
    return [*place, [patch["sha256"] for patch in source["patches"]]]


def _as_planned(plan: UnkeyedPlan, project: Project) -> list[object]:
    source = _as_written(project["source"])
    return [project["version"], source, project["after"], _options(plan, project), _steps(project)]


def _ready_made(plan: UnkeyedPlan) -> list[object]:
    packages = plan["packages"]
    return [packages["official"], packages["index"], [[file["name"], file["size"]] for file in packages["files"]]]


def _mpi(plan: UnkeyedPlan) -> str | None:
    """A site's own is known only by its path, which the wheel's libraries record too."""
    return plan["mpi"]["name"] if plan["mpi"] and torch_origin(plan) != "interpreter" else None


def _conda_packages(plan: UnkeyedPlan) -> list[str]:
    return sorted(plan["toolkit"].get("packages", [])) if plan["toolkit"] else []


def _without_jobs(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if name != "MAX_JOBS"}


def _options(plan: UnkeyedPlan, project: Project) -> tuple[dict[str, str], list[str], list[str]]:
    """Return variables, requirements and system packages. For torch and torchvision, a revision stands for the rest."""
    core, build = project["name"] in CORE, plan["build"]
    env = {name: mask_logins(value) for name, value in _without_jobs(build["env"] if core else project["env"]).items()}
    packages = build["packages"] if core else project["system_packages"]
    return env, [mask_logins(requirement) for requirement in project["requirements"]], sorted(packages)


def _steps(project: Project) -> dict[str, object]:
    """Return what else shapes an extension's wheel, or admits it. A user can change these without a revision."""
    return {
        "prepare": [list(map(mask_logins, arguments)) for arguments in project["prepare"]],
        "command": project["command"],
        "version_variable": project["version_variable"],
        "cxx_flags": project["cxx_flags"],
        "cxx_standard": project["cxx_standard"] if project["raises_cxx_standard"] else None,
        "archs": project["archs"],
        "narrows_gencode": project["narrows_gencode"],
        "gpu_libraries": None if project["gpu_code_optional"] else project["gpu_libraries"],
    }


def _toolkit(plan: UnkeyedPlan) -> dict[str, object]:
    if not plan["toolkit"]:
        return {}
    versions = {"rocm": plan["rocm"], "cuda": plan["cuda"], "cudnn": plan["cudnn"]}
    # A distribution's libraries have other names and paths than the vendor's of the same version.
    from_distribution = plan["toolkit"]["source"] == "distribution"
    known = {**versions, "conda": _conda_packages(plan)}
    return {**{name: value for name, value in known.items() if value}, "from_distribution": from_distribution}
