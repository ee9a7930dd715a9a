# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Find the wheelhouse entry that a plan needs for a project, and what its build starts from."""

from __future__ import annotations

from typing import Iterable, Mapping, TypedDict, cast

from ..module_utils.redact import redact
from . import identity
from .model.plan import KeyedPlan, Plan, Project, builds_on_ready_made, built_projects, stores_wheels
from .model.stored import DEPENDENCIES, READY_MADE, CompiledInputs, Inputs, Manifest, StoredFile
from .wheelhouse import Wheelhouse, WheelhouseError

_ROLES = {"torch": "pytorch_build", "vision": "torchvision_build"}


class Claim(TypedDict):
    key: str  # the entry's if it is present, else that of the job that makes it
    present: bool
    commit: str | None  # the one that is in the key. The job takes it from here, so the two cannot differ
    inputs: Inputs | None
    entries: dict[str, str]  # those that it builds on
    wheels: list[StoredFile]


def project_named(plan: Plan, name: str) -> Project:
    for project in plan["projects"]:
        if project["name"] == name:
            return project
    names = ", ".join(project["name"] for project in plan["projects"])
    raise WheelhouseError(f"The plan has no project {name}. Name one of {names}.")


def shown(inputs: Inputs) -> Inputs:
    """Return the inputs for Ansible's output and the manifest. The key is made of those with their tokens."""
    if "env" not in inputs:
        return inputs
    compiled = cast(CompiledInputs, inputs)
    env = {name: redact(value) for name, value in compiled["env"].items()}
    masked: CompiledInputs = {**compiled, "env": env, "requirements": list(map(redact, compiled["requirements"]))}
    return masked


def stored_entries(wheelhouse: Wheelhouse, plan: KeyedPlan) -> dict[str, Manifest]:
    """Return what another plan has compiled of this one, such as torch before an extension was added."""
    commits, found = wheelhouse.records()["commits"], dict[str, Manifest]()
    for project in built_projects(plan) if stores_wheels(plan) else ():
        commit, before = commits.get(identity.source_name(plan, project)), _before(plan, project)
        if commit and found.keys() >= set(before):
            inputs = identity.compiled_inputs(plan, project, commit, {name: found[name]["key"] for name in before})
            if manifest := wheelhouse.manifest(identity.entry_key(inputs)):
                found[project["name"]] = manifest
    return found


class Claims:
    def __init__(self, wheelhouse: Wheelhouse, plan: Plan, settled: Mapping[str, str]) -> None:
        """`settled` holds the keys of the entries that this run has found or made so far."""
        self._wheelhouse, self._plan, self._records = wheelhouse, plan, wheelhouse.records()
        # Another plan may have moved the commits on since this key was compiled.
        self._settled = {**({} if plan["builds"] else wheelhouse.compiled(plan["key"]) or {}), **settled}

    def claim(self, name: str) -> Claim:
        project = None if name in (DEPENDENCIES, READY_MADE) else project_named(self._plan, name)
        commit = project and self._commit(project)
        if project and not commit:
            raise WheelhouseError(f"No commit of {name} is recorded. Run torchyard.gpu.resolve_source first.")
        if not stores_wheels(self._plan):
            key = identity.unshared_job_key(self._plan, name)
            return {"key": key, "present": False, "commit": commit, "inputs": None, "entries": {}, "wheels": []}

        earlier = {} if name == READY_MADE else {one: self._built(one) for one in _before(self._plan, project)}
        entries = {one: manifest["key"] for one, manifest in earlier.items()}
        inputs: Inputs
        if project and commit:
            inputs = identity.compiled_inputs(self._plan, project, commit, _compiled_against(earlier))
            manifest = self._wheelhouse.manifest(identity.entry_key(inputs))
        elif name == READY_MADE:
            inputs = identity.ready_made_inputs(self._plan)
            manifest = self._recorded(name, inputs, [self._plan["stock"], *reversed(self._records["builds"])])
        else:
            inputs = identity.dependency_inputs(self._plan, entries)
            manifest = self._recorded(name, inputs, [self._plan["stock"]])
        files = (file for entry in earlier.values() for file in self._wheelhouse.files(entry))
        return {
            "key": manifest["key"] if manifest else identity.job_key(inputs),
            "present": bool(manifest),
            "commit": commit,
            "inputs": inputs,
            "entries": entries,
            "wheels": [file for file in files if file["name"].endswith(".whl")],
        }

    def _commit(self, project: Project) -> str | None:
        return self._records["commits"].get(identity.source_name(self._plan, project))

    def _built(self, name: str) -> Manifest:
        is_known = name == READY_MADE or self._commit(project_named(self._plan, name))
        key = self._settled.get(name) or (is_known and self.claim(name)["key"])
        if not key or not (manifest := self._wheelhouse.manifest(str(key))):
            role = _ROLES.get(name, "extension_build")
            raise WheelhouseError(f"The wheelhouse has no {name} wheel for this plan. Run the role {role} first.")
        return manifest

    def _recorded(self, name: str, inputs: Inputs, builds: Iterable[str]) -> Manifest | None:
        """The key of collected packages depends on what was found, so it is looked up in the records of `builds`."""
        keys = (
            [] if self._plan["site"]["update"] else [self._records["builds"].get(one, {}).get(name) for one in builds]
        )
        manifests = (self._wheelhouse.manifest(key) for key in keys if key)
        return next((manifest for manifest in manifests if manifest and manifest["inputs"] == inputs), None)


def _before(plan: KeyedPlan, project: Project | None) -> list[str]:
    """Name the entries that it needs, also through another. The run-time packages need them all."""
    needed = set(project["after"]) if project else {one["name"] for one in plan["projects"]}
    for one in reversed(plan["projects"]):
        needed.update(one["after"] if one["name"] in needed else ())
    compiled = [one["name"] for one in built_projects(plan) if one["name"] in needed]
    return [READY_MADE, *compiled] if builds_on_ready_made(plan) else compiled


def _compiled_against(earlier: Mapping[str, Manifest]) -> dict[str, str]:
    """Of the ready-made wheels only torch's counts, so that newer packages beside it compile nothing again."""
    keys = {name: manifest["key"] for name, manifest in earlier.items() if name != READY_MADE}
    for file in earlier[READY_MADE]["files"] if READY_MADE in earlier else ():
        if file["name"].lower().startswith("torch-"):
            keys["torch"] = file["sha256"]
    return keys
