# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Among the hosts of one key, choose who compiles and who collects the run-time packages."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from ..claims import stored_entries
from ..model.plan import Verdict, built_projects, stores_wheels
from ..model.settings import Settings
from ..wheelhouse import Wheelhouse
from .findings import joined, refusals_in, warning
from .host_plan import Draft
from .stale_objects import stale_objects
from .verdicts import ended, judged


class Member(NamedTuple):
    name: str
    settings: Settings
    draft: Draft


def share_work(
    members: Sequence[Member], wheelhouse: Wheelhouse, leaseholder: str | None, busy: str | None = None
) -> dict[str, Verdict]:
    """`busy` is a named builder that could make this build, and makes another in this run."""
    plan, update = members[0].draft.plan, any(member.settings["update"] for member in members)
    if not stores_wheels(plan):
        return {member.name: _alone(member) for member in members}

    named = {name for member in members for name in member.settings["builders"]}
    builder = None
    if built_projects(plan) and (update or not wheelhouse.has_compiled(plan["key"])):
        candidates = [member for member in members if member.name in named or member.name == leaseholder]
        if not named.intersection(member.name for member in members):
            candidates = list(members)
        able = [member for member in candidates if not refusals_in(member.draft.builder_findings)]
        if not able:
            return _without_builder(members, candidates, busy)
        builder = max(able, key=lambda member: (member.name == leaseholder, _strength(member)))

    collectors: dict[str, str | None] = {}
    for member in sorted(members, key=lambda member: (member is not builder, member.name not in named)):
        contents = member.draft.plan["stock"]
        if contents not in collectors:
            collectors[contents] = member.name if builder or update or not wheelhouse.has_build(contents) else None

    entries = {} if builder else wheelhouse.compiled(plan["key"]) or {}
    stored = [manifest for manifest in map(wheelhouse.manifest, entries.values()) if manifest]
    stored += stored_entries(wheelhouse, plan).values() if builder and not update else ()
    suspect = list(stale_objects(plan, stored))
    verdicts: dict[str, Verdict] = {}
    alike: dict[int, Verdict] = {}
    for member in members:
        collector, findings = collectors[member.draft.plan["stock"]], [*member.draft.findings, *suspect]
        if member is builder:
            findings = [*findings, *member.draft.builder_findings]
            if busy:
                findings.append(warning(f"This host compiles. {_one_build_a_run(busy)}"))
            elif named and member.name not in named:
                findings.append(warning("This host compiles, since no host in torchyard_builders can make its build."))
        if member.name == collector or id(member.draft) not in alike:
            verdicts[member.name] = judged(
                member.draft.finish(member.name, builder.name if builder else None, collector, stored), findings
            )
            if member.name != collector:
                alike[id(member.draft)] = verdicts[member.name]
        else:
            verdicts[member.name] = alike[id(member.draft)]
    return verdicts


def _alone(member: Member) -> Verdict:
    """A checkout or a container is one host's own, so nothing is shared."""
    name, settings, found = member
    develop = found.host["develop"]
    current = develop and develop.get("stock") == found.plan["stock"] and not settings["update"]
    if current or not built_projects(found.plan):
        return judged(found.finish(name, None, None), found.findings)
    return judged(found.finish(name, name, None), [*found.findings, *found.builder_findings])


def _without_builder(members: Sequence[Member], candidates: Sequence[Member], busy: str | None) -> dict[str, Verdict]:
    if busy:
        lacking = f"No host is free to compile this build. {_one_build_a_run(busy)}"
        return {member.name: ended("refused", lacking) for member in members}
    first = candidates[0]
    lacking = f"No host can compile this build. On {first.name}: {joined(refusals_in(first.draft.builder_findings))}"
    own = {member.name: judged(None, member.draft.builder_findings) for member in candidates}
    return {member.name: own.get(member.name) or ended("refused", lacking) for member in members}


def _one_build_a_run(builder: str) -> str:
    return (
        f"{builder} has no GPU, so it makes only one build in a run, and it has another to make. "
        f"To have it make this one, run with a --limit of {builder} and the hosts of this kind."
    )


def _strength(member: Member) -> tuple[int, int, int]:
    host = member.draft.host
    cpus, memory = host["cpus"] or 0, host["memory_mb"] or 0
    return min(cpus, memory // member.draft.plan["build"]["memory_per_job_mb"]), cpus, memory
