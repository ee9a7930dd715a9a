# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Plan the projects that torchyard_extensions names."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Iterator, Mapping, NamedTuple, Sequence

from graphlib import CycleError, TopologicalSorter

from ...module_utils.host.accounts import expand
from ...module_utils.host.model import Host
from ...module_utils.release.model import CORE
from ..model.plan import Build, Project
from ..model.settings import Settings
from ..spelling import suggestion
from .findings import DEPLOY_ROLES, Finding, RefusedError, firm_refusal, refusal, warning
from .projects import FOLDER, Picked, checked, project_of
from .revisions import Edition, holds, layered, shipped_extensions, with_names
from .targets import Targets, bare
from .versions import numbers, version_in_ref

_ROLES = DEPLOY_ROLES | {"extension_build"}
_TEGRA = ("5.3", "6.2", "7.2", "8.7", "10.1")  # no other card runs their code
_WITHOUT_IT = "Take it out of this host's torchyard_extensions."


class Extensions(NamedTuple):
    projects: list[Project]  # in the order of their build
    release_env: dict[str, str]
    findings: list[Finding]


def plan_extensions(
    settings: Settings,
    host: Host,
    targets: Targets,
    build: Build,
    edition: Edition,
    facts: Mapping[str, object],
    names: Mapping[str, str],
) -> Extensions:
    known = {**facts, "origin": "compile"}
    picked = {name: _pick(name, own, edition, known) for name, own in sorted(settings["extensions"].items())}
    found = Extensions([], {}, [])
    for name in _in_order(picked):
        recipe, source = picked[name].recipe, picked[name].source()
        source["path"] = source["path"] and expand(source["path"], host["owner"])
        codes = {arch: _code_for(arch, recipe.archs) for arch in targets.build_archs}
        archs = sorted(set(filter(None, codes.values())))
        found.projects.append(project_of(name, picked[name], source, archs, build, names))
        found.release_env.update({variable: str(value) for variable, value in recipe.release_env.items()})
        if recipe.refusal:
            found.findings.append(refusal(f"{name} cannot work here: {recipe.refusal} {_WITHOUT_IT}", _ROLES))
        else:
            lacking = [bare(arch) for arch, code in codes.items() if not code]
            found.findings.extend(_judge_targets(name, recipe.archs, lacking, targets))
    return found


def _pick(name: str, own: Mapping[str, Any], edition: Edition, facts: Mapping[str, object]) -> Picked:
    """A row can ask for the version, and another can set it, so the rows are read twice."""
    first, usual = (_values(name, fields, Edition(edition.taken), facts) for fields in (own, {}))
    version, likely = (with_names(one.get("version", ""), {"torch": str(facts["torch"])}) for one in (first, usual))
    in_ref = None if version else version_in_ref(first.get("ref"))
    values = _values(name, own, edition, {**facts, "version": version or in_ref or likely or None})
    recipe = checked(name, values)
    if not (recipe.path or recipe.sdist or recipe.repo or recipe.refusal):
        raise RefusedError(f"{name} has no source for this host. Give it a repo, a path or an sdist.")
    recipe = replace(recipe, after=list(dict.fromkeys(["torch", *recipe.after])))
    # A tag need not agree with the package's own version, so it counts only where the wheel can be told it.
    version = version or (recipe.version_variable and in_ref) or ""
    return Picked(recipe, "compile", version, edition.used.get(FOLDER + name, 0))


def _values(name: str, own: Mapping[str, Any], edition: Edition, facts: Mapping[str, object]) -> dict[str, Any]:
    files = ["extension", FOLDER + name] if name in shipped_extensions() else ["extension"]
    below = layered(edition.read(file, facts) for file in files)
    above = layered([own, *(row for row in own.get("when", ()) if holds(row, facts))])
    if above.keys() & {"repo", "ref", "path"}:  # the recipe's version is that of its own source
        below.update(sdist="", **({"version": ""} if above.keys() & {"ref", "path"} or below.get("sdist") else {}))
    return layered([below, above])


def _code_for(arch: str, supported: Sequence[str]) -> str | None:
    """Return the target to compile so that a planned one is served."""
    if not supported or bare(arch) in supported:
        return arch
    if arch.startswith("gfx"):
        return None
    own = numbers(arch)
    older = [one for one in supported if own[:1] <= numbers(one) <= own and one[-1].isdigit() and one not in _TEGRA]
    return max(older, key=numbers) + arch.removeprefix(bare(arch)) if older else None


def _judge_targets(name: str, supported: Sequence[str], lacking: Sequence[str], targets: Targets) -> Iterator[Finding]:
    if not lacking:
        return
    cause = f"{name} cannot be compiled for {', '.join(lacking)}, only for {', '.join(supported)}."
    if targets.in_use.intersection(lacking) or set(lacking) == set(targets.archs):
        yield firm_refusal(
            f"{cause} {_WITHOUT_IT} If its source supports more targets, list them there under `archs`.", _ROLES
        )
    else:
        yield warning(
            f"{cause} It is compiled for the remaining targets, so it will not work on a host with such a card."
        )


def _in_order(picked: Mapping[str, Picked]) -> list[str]:
    for name, one in picked.items():
        for missing in (earlier for earlier in one.recipe.after if earlier not in (*CORE, *picked)):
            raise RefusedError(
                f"{name} comes after {missing}, which is not in torchyard_extensions."
                f"{suggestion(missing, [*CORE, *picked])} Add it there, or correct `after`."
            )
    graph = {name: [earlier for earlier in one.recipe.after if earlier not in CORE] for name, one in picked.items()}
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        circle = ", ".join(dict.fromkeys(error.args[1]))
        raise RefusedError(f"The extensions {circle} wait for each other in a circle. Correct their `after`.") from None
