# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Plan all hosts of a run."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, Collection, Iterator, Mapping, NamedTuple

from ...module_utils.host.model import Host
from ...module_utils.redact import redact
from ..model.plan import KeyedPlan, RoleVerdict, Verdict, builds_on_ready_made, built_projects, torch_origin
from ..model.settings import Backend, Reading, Settings
from ..model.stored import Records
from ..spelling import suggestion
from ..wheelhouse import Wheelhouse
from .criteria import torch_from
from .findings import CUDA_ROLES, ROCM_ROLES, RefusedError, firm_refusal, joined, refusals_in
from .host_plan import Draft, draft
from .recorded import draft_as_recorded
from .sharing import Member, share_work
from .systems import imagined_host
from .trust import demand_trust, shared_wheelhouse
from .verdicts import PLANNING_ERRORS, ended, judged, stopped_by
from .versions import numbers


class Inspected(NamedTuple):
    """What the stages before left of a host."""

    reading: Reading | None
    host: Host | None
    outcome: Mapping[str, Any] | None = None


def plan_fleet(hosts: Mapping[str, Inspected], inventory: Collection[str]) -> dict[str, Verdict]:
    """`inventory` holds every host name, also those outside this run."""
    others_have_gpu = any(_has_gpu(inspected) for inspected in hosts.values())
    verdicts: dict[str, Verdict] = {}
    groups: dict[tuple[str, str], list[Member]] = defaultdict(list)
    drafts: dict[str, Draft | Verdict] = {}
    records: dict[str, Records] = {}
    for name, inspected in hosts.items():
        same = repr(inspected)
        if same not in drafts:
            try:
                drafts[same] = _draft(inspected, inventory, records, others_have_gpu)
            except PLANNING_ERRORS as error:  # the other hosts go on
                drafts[same] = stopped_by(error)
        found = drafts[same]
        if not isinstance(found, Draft):
            verdicts[name] = found
        elif refusals_in(found.findings):
            verdicts[name] = judged(None, found.findings)
        elif inspected.reading:
            settings = inspected.reading["settings"]
            groups[settings["wheelhouse"], found.plan["key"]].append(Member(name, settings, found))
    idle = {name: hosts[name] for name, entry in verdicts.items() if entry["status"] == "skipped"}
    borrowed: set[str] = set()
    for (wheelhouse, key), members in groups.items():
        try:
            able, store = [], shared_wheelhouse(members)
            if not store.has_compiled(key) or any(member.settings["update"] for member in members):
                able = list(_builders_to_borrow(members, idle, records[wheelhouse]))
            free = [member for member in able if member.name not in borrowed][:1]
            borrowed.update(member.name for member in free)
            members.extend(free)
            busy = able[0].name if able and not free else None
            shares = share_work(members, store, records[wheelhouse]["leases"].get(key), busy)
            demand_trust(members, shares, store)
            verdicts.update(shares)
        except PLANNING_ERRORS as error:  # the other keys go on
            verdicts.update({member.name: stopped_by(error) for member in members})
    return _with_remark_on_versions({name: verdicts[name] for name in hosts}, hosts)


def _with_remark_on_versions(verdicts: dict[str, Verdict], hosts: Mapping[str, Inspected]) -> dict[str, Verdict]:
    """Tell each host whose torch the planner chose that other hosts get another."""
    plans = {name: plan for name, verdict in verdicts.items() if (plan := verdict["plan"]) and not plan["image"]}
    versions = sorted({plan["torch"] for plan in plans.values()}, key=numbers)
    remark = (
        f"The hosts of this run get different versions of torch: {', '.join(versions)}. "
        "If they are to work together, give them one torchyard_torch_version."
    )
    for name in plans if len(versions) > 1 else ():
        reading = hosts[name].reading
        if reading and torch_from(reading["settings"]) == "planner":
            verdicts[name] = {**verdicts[name], "warnings": [*verdicts[name]["warnings"], remark]}
    return verdicts


def _builders_to_borrow(members: list[Member], idle: Mapping[str, Inspected], records: Records) -> Iterator[Member]:
    """Plan each named builder that has no GPU as the hosts that name it."""
    settings, plan = members[0].settings, members[0].draft.plan
    named = [name for member in members for name in member.settings["builders"]]
    if not (torch_origin(plan) == "compile" or builds_on_ready_made(plan)) or any(
        member.name in named for member in members
    ):
        return
    for name in dict.fromkeys(named):
        reading, host = idle.get(name, Inspected(None, None))[:2]
        if reading and host:
            borrowed = _as_builder(reading["settings"], settings, plan)
            try:
                found = draft(borrowed, host, records, plan["revisions"])
            except RefusedError:
                continue
            if found.plan["key"] == plan["key"] and not refusals_in([*found.findings, *found.builder_findings]):
                found.plan["auto_kind"], found.plan["stack"] = plan["auto_kind"], plan["stack"]
                found.plan["revisions"] = plan["revisions"]
                yield Member(name, borrowed, found)


def _as_builder(own: Settings, theirs: Settings, plan: KeyedPlan) -> Settings:
    """Return the settings that build the plan, in the builder's own place."""
    return {
        **theirs,
        "backend": plan["backend"],
        "archs": plan["build_archs"],
        "torch_version": plan["torch"],
        "rocm_version": plan["rocm"],
        "cuda_version": plan["cuda"],
        "cudnn_version": plan["cudnn"],
        "python_version": plan["python"],
        "inside": plan["inside"],
        "verify": "build_only",
        "user": own["user"],
        "prefix": own["prefix"],
        "shared_prefix": own["shared_prefix"],
        "work_dir": own["work_dir"],
        "system_packages": own["system_packages"],
        "allow": own["allow"],
        "before": own["before"],
        "after": own["after"],
    }


def plan_for_roles(name: str, inspected: Inspected, role: str, play_roles: Collection[str] = ()) -> RoleVerdict:
    """Plan a host as its own builder. `role` asks first; `play_roles` may use the same plan later."""
    try:
        ready = _ready(inspected)
        if isinstance(ready, dict):
            return {**ready, "refusals": {}}
        settings, host = ready
        if settings["os"]:
            raise RefusedError("torchyard_os is only for the plan playbook. Remove it to run roles on a real host.")
        implied = _implied_backend({role}) or (None if host["gpu"]["devices"] else _implied_backend(play_roles))
        found = draft_as_recorded(settings, host, Wheelhouse(settings["wheelhouse"]).records(), implied)
        if found.plan["inside"]:
            raise RefusedError(
                f"torchyard_inside puts the work into a container of {found.plan['inside']}, and a role alone works on "
                "the host itself. Run the playbook torchyard.gpu.build, or unset it."
            )
    except PLANNING_ERRORS as error:  # the task is no_log, which would hide the cause
        return {**stopped_by(error), "refusals": {}}
    findings = [*found.findings, *found.builder_findings]
    for backend, roles in (("rocm", ROCM_ROLES), ("cuda", CUDA_ROLES)):
        if found.plan["backend"] != backend:
            text = f"This role is for {backend}, but the host is planned for {found.plan['backend']}."
            findings.append(firm_refusal(f"{text} Set torchyard_backend: {backend}, or leave the role out.", roles))
    concerned = sorted({role for finding in findings for role in finding.roles})
    refusals = {role: redact(joined(finding for finding in findings if role in finding.roles)) for role in concerned}
    warnings = [finding for finding in findings if not finding.roles]
    builder = name if built_projects(found.plan) else None
    return {**judged(found.finish(name, builder, name), warnings), "refusals": refusals}


def _implied_backend(roles: Collection[str]) -> Backend | None:
    return "rocm" if ROCM_ROLES.intersection(roles) else "cuda" if CUDA_ROLES.intersection(roles) else None


def _has_gpu(inspected: Inspected) -> bool:
    settings = inspected.reading["settings"] if inspected.reading else None
    if settings and settings["os"]:
        return bool(settings["archs"]) and settings["backend"] != "cpu"
    return inspected.host is not None and inspected.host["gpu"]["backend"] != "cpu"


def _ready(inspected: Inspected) -> tuple[Settings, Host] | Verdict:
    """Return what planning needs, or the status that the host already has."""
    reading, host, outcome = inspected
    if reading and reading["error"]:
        return ended("refused", reading["error"])
    if outcome:
        return ended(outcome["status"], outcome.get("reason") or "No reason was recorded.")
    if reading and reading["settings"]["os"]:
        return reading["settings"], imagined_host(reading["settings"]["os"], reading["settings"])
    if reading is None or host is None:
        return ended("failed", "The host was not inspected. See the errors earlier in the run.")
    return reading["settings"], host


def _draft(
    inspected: Inspected,
    inventory: Collection[str],
    records: dict[str, Records],
    others_have_gpu: bool,
) -> Draft | Verdict:
    ready = _ready(inspected)
    if isinstance(ready, dict):
        return ready
    settings, host = ready
    for builder in settings["builders"]:
        if builder not in inventory:
            raise RefusedError(
                f"torchyard_builders names {builder}, which is not in the inventory.{suggestion(builder, inventory)}"
            )
    if _lacks_gpu(settings, host):
        backend = host["release"].get("backend", "cpu") if host["release"] else "cpu"
        never_had_one = host["record"] and host["record"].get("gpus") == []  # as a builder for others
        if backend != "cpu" and not never_had_one:
            raise RefusedError(
                f"No GPU was found, but the current release is built for {backend}. Check the card and its driver; "
                "to move this host to the CPU, set torchyard_backend: cpu."
            )
        if others_have_gpu:
            reason = "No GPU was found, and other hosts have one. To include it, set torchyard_backend: cpu."
            return ended("skipped", " ".join([reason, *host["gpu"].get("notes", [])]))
    if settings["wheelhouse"] not in records:
        records[settings["wheelhouse"]] = Wheelhouse(settings["wheelhouse"]).records()
    return draft_as_recorded(settings, host, records[settings["wheelhouse"]])


def _lacks_gpu(settings: Settings, host: Host) -> bool:
    """Tell whether a host has no GPU, and nothing in its settings says that this is meant."""
    left_open = settings["backend"] == "auto" or (settings["backend"] != "cpu" and "backend" in settings["from_stack"])
    builds_for_others = settings["verify"] == "build_only" and bool(settings["archs"])
    return left_open and not builds_for_others and not settings["os"] and host["gpu"]["backend"] == "cpu"
