# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Plan all hosts of a run, and give each key one builder."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any, Collection, Mapping, NamedTuple, Sequence

from ...module_utils.host.model import Host
from ...module_utils.redact import redact
from ..settings.model import Reading, Settings
from ..settings.values import suggestion
from ..wheelhouse import Records, Wheelhouse, WheelhouseError
from .findings import CUDA_ROLES, ROCM_ROLES, Finding, RefusedError, firm_refusal, joined, refusals_in, warning
from .host_plan import Draft, draft
from .model import Entry, Plan, RoleEntry, Status
from .systems import imagined_host


class Inspected(NamedTuple):
    """What the stages before left of a host."""

    reading: Reading | None
    host: Host | None
    outcome: Mapping[str, Any] | None = None


class _Member(NamedTuple):
    name: str
    settings: Settings
    draft: Draft


def plan_fleet(hosts: Mapping[str, Inspected], inventory: Collection[str]) -> dict[str, Entry]:
    """`inventory` holds every host name, also those outside this run."""
    others_have_gpu = any(_has_gpu(inspected) for inspected in hosts.values())
    prefixes = [inspected.host["prefix"] for inspected in hosts.values() if inspected.host]
    mounted = Counter(prefix["path"] for prefix in prefixes if prefix["network"])
    shared = {path for path, count in mounted.items() if count > 1}
    entries: dict[str, Entry] = {}
    groups: dict[tuple[str, str], list[_Member]] = defaultdict(list)
    drafts: dict[str, Draft | Entry] = {}
    records: dict[str, Records] = {}
    for name, inspected in hosts.items():
        same = repr(inspected)
        if same not in drafts:
            try:
                drafts[same] = _draft(inspected, inventory, records, others_have_gpu, shared)
            except (RefusedError, WheelhouseError) as error:
                drafts[same] = _entry("refused", str(error))
        found = drafts[same]
        if not isinstance(found, Draft):
            entries[name] = found
        elif refusals_in(found.findings):
            entries[name] = _judged(None, found.findings)
        elif inspected.reading:
            settings = inspected.reading["settings"]
            groups[settings["wheelhouse"], found.plan["key"]].append(_Member(name, settings, found))
    for (wheelhouse, key), members in groups.items():
        try:
            built = Wheelhouse(wheelhouse).has_build(key) and not any(member.settings["update"] for member in members)
            entries.update(_share_build(members, built, records[wheelhouse]["leases"].get(key)))
        except WheelhouseError as error:
            entries.update({member.name: _entry("refused", str(error)) for member in members})
    return {name: entries[name] for name in hosts}


def plan_for_roles(name: str, inspected: Inspected, role: str, play_roles: Collection[str] = ()) -> RoleEntry:
    """Plan a host as its own builder. `role` asks first; `play_roles` may use the same plan later."""
    try:
        ready = _ready(inspected)
        if isinstance(ready, dict):
            return {**ready, "refusals": {}}
        settings, host = ready
        if settings["os"]:
            raise RefusedError("torchyard_os is only for the plan playbook. Remove it to run roles on a real host.")
        recorded = Wheelhouse(settings["wheelhouse"]).records()["stacks"]
        found = draft(
            settings,
            host,
            recorded,
            _implied_backend({role}) or (None if host["gpu"]["devices"] else _implied_backend(play_roles)),
        )
    except (RefusedError, WheelhouseError) as error:
        return {**_entry("refused", str(error)), "refusals": {}}
    findings = [*found.findings, *found.builder_findings]
    for backend, roles in (("rocm", ROCM_ROLES), ("cuda", CUDA_ROLES)):
        if found.plan["backend"] != backend:
            text = f"This role is for {backend}, but the host is planned for {found.plan['backend']}."
            findings.append(firm_refusal(f"{text} Set torchyard_backend: {backend}, or leave the role out.", roles))
    concerned = sorted({role for finding in findings for role in finding.roles})
    refusals = {role: redact(joined(finding for finding in findings if role in finding.roles)) for role in concerned}
    warnings = [finding for finding in findings if not finding.roles]
    return {**_judged(found.finish(name, builds=True), warnings), "refusals": refusals}


def _implied_backend(roles: Collection[str]) -> str | None:
    return "rocm" if ROCM_ROLES.intersection(roles) else "cuda" if CUDA_ROLES.intersection(roles) else None


def _entry(status: Status, reason: str) -> Entry:
    return {"status": status, "reason": redact(reason), "plan": None, "warnings": []}


def _judged(plan: Plan | None, findings: Sequence[Finding]) -> Entry:
    warnings = [redact(finding.text) for finding in findings if not finding.roles]
    refusals = refusals_in(findings)
    if refusals:
        return {**_entry("refused", joined(refusals)), "warnings": warnings}
    return {"status": "planned", "reason": None, "plan": plan, "warnings": warnings}


def _has_gpu(inspected: Inspected) -> bool:
    settings = inspected.reading["settings"] if inspected.reading else None
    if settings and settings["os"]:
        return bool(settings["archs"]) and settings["backend"] != "cpu"
    return inspected.host is not None and inspected.host["gpu"]["backend"] != "cpu"


def _ready(inspected: Inspected) -> tuple[Settings, Host] | Entry:
    """Return what planning needs, or the status that the host already has."""
    reading, host, outcome = inspected
    if reading and reading["error"]:
        return _entry("refused", reading["error"])
    if outcome:
        return _entry(outcome["status"], outcome.get("reason") or "No reason was recorded.")
    if reading and reading["settings"]["os"]:
        return reading["settings"], imagined_host(reading["settings"]["os"], reading["settings"])
    if reading is None or host is None:
        return _entry("failed", "The host was not inspected. See the errors earlier in the run.")
    return reading["settings"], host


def _draft(
    inspected: Inspected,
    inventory: Collection[str],
    records: dict[str, Records],
    others_have_gpu: bool,
    shared_prefixes: Collection[str],
) -> Draft | Entry:
    ready = _ready(inspected)
    if isinstance(ready, dict):
        return ready
    settings, host = ready
    for builder in settings["builders"]:
        if builder not in inventory:
            raise RefusedError(
                f"torchyard_builders names {builder}, which is not in the inventory.{suggestion(builder, inventory)}"
            )
    if host["prefix"]["network"] and host["prefix"]["path"] in shared_prefixes and not settings["force"]:
        raise RefusedError(
            f"Several hosts have {host['prefix']['path']} on a network file system, where one would switch the "
            "release of all. Put torchyard_prefix on a local disk; if each mounts its own, set torchyard_force: true."
        )
    if _lacks_gpu(settings, host):
        backend = (host["release"] or {}).get("backend", "cpu")
        if backend != "cpu":
            raise RefusedError(
                f"No GPU was found, but the current release is built for {backend}. Check the card and its driver; "
                "to move this host to the CPU, set torchyard_backend: cpu."
            )
        if others_have_gpu:
            return _entry(
                "skipped", "No GPU was found, and other hosts have one. To include it, set torchyard_backend: cpu."
            )
    if settings["wheelhouse"] not in records:
        records[settings["wheelhouse"]] = Wheelhouse(settings["wheelhouse"]).records()
    return draft(settings, host, records[settings["wheelhouse"]]["stacks"])


def _lacks_gpu(settings: Settings, host: Host) -> bool:
    """Tell whether a host has no GPU, and nothing in its settings says that this is meant."""
    left_open = settings["backend"] == "auto" or (settings["backend"] != "cpu" and "backend" in settings["from_stack"])
    builds_for_others = settings["verify"] == "build_only" and bool(settings["archs"])
    return left_open and not builds_for_others and not settings["os"] and host["gpu"]["backend"] == "cpu"


def _share_build(members: Sequence[_Member], built: bool, leaseholder: str | None) -> dict[str, Entry]:
    named = {name for member in members for name in member.settings["builders"]}
    candidates = [member for member in members if member.name in named or member.name == leaseholder]
    if not named.intersection(member.name for member in members):
        candidates = list(members)
    able = [member for member in candidates if not refusals_in(member.draft.builder_findings)]
    builder = (
        None if built else max(able, key=lambda member: (member.name == leaseholder, _strength(member)), default=None)
    )
    if builder is None and not built:
        first = candidates[0]
        lacking = (
            f"No host can compile this build. On {first.name}: {joined(refusals_in(first.draft.builder_findings))}"
        )
        return {
            member.name: _judged(None, member.draft.builder_findings)
            if member in candidates
            else _entry("refused", lacking)
            for member in members
        }

    entries: dict[str, Entry] = {}
    alike: dict[int, Entry] = {}
    for member in members:
        if member is builder:
            findings = [*member.draft.findings, *member.draft.builder_findings]
            if named and member.name not in named:
                findings.append(
                    warning("This host compiles, since none in torchyard_builders is planned for the same build.")
                )
            entries[member.name] = _judged(member.draft.finish(member.name, builds=True), findings)
            continue
        if id(member.draft) not in alike:
            plan = member.draft.finish(builder.name if builder else None, builds=False)
            alike[id(member.draft)] = _judged(plan, member.draft.findings)
        entries[member.name] = alike[id(member.draft)]
    return entries


def _strength(member: _Member) -> tuple[int, int, int]:
    host = member.draft.host
    cpus, memory = host["cpus"] or 0, host["memory_mb"] or 0
    return min(cpus, memory // member.draft.plan["build"]["memory_per_job_mb"]), cpus, memory
