# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Merge each host's plan and outcome into the content of report.json."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from datetime import datetime, timezone
from typing import Any, Dict, TypedDict, TypeVar

from ...module_utils.redact import redact
from ...module_utils.release.model import CORE
from .outcome import Outcome

FORMAT = 1
SHORT = ("failed", "unreachable", "refused")
STATUS_ORDER = (*SHORT, "skipped", "planned", "built", "verified")

# Named one by one, so that `site` and the build variables, which may hold secrets, never get in.
PLAN_FIELDS = (
    *("backend", "archs", "hsa_override", "torch", "vision", "rocm", "cuda", "python", "key", "builder"),
    *("cudnn", "stack", "why", "method", "verify", "compiler", "sources", "os", "machine", "image", "outlook"),
    *("inside", "why_inside"),
)
OUTCOME_FIELDS = (
    *("stage", "release", "container", "wheels", "verification"),
    *("todo", "diagnosis", "log", "builds", "lines", "image"),
)
NO_RESULT = (
    "The run did not finish its work on this host. Look for its last failed task above, or for a choice of tags "
    "that left the work out, then run again."
)
NO_REASON = "No reason was recorded. Look for this host's last failed task above."

HostReport = Dict[str, Any]
Key = TypeVar("Key", bound=Hashable)


class Report(TypedDict):
    format: int
    playbook: str
    check_mode: bool
    written: str
    summary: dict[str, int]
    hosts: dict[str, HostReport]


def assemble(
    playbook: str,
    check_mode: bool,
    planned: Mapping[str, Mapping[str, Any]],
    outcomes: Mapping[str, Outcome | None],
    deploys: bool = False,
    started: str = "",
) -> Report:
    """Report on the hosts in `outcomes`. An outcome overrides the planner, and a run that `deploys` must have one."""
    hosts = {
        str(name): _host_report(planned.get(name) or {}, outcome or {}, deploys) for name, outcome in outcomes.items()
    }
    for build in (build for entry in hosts.values() for build in entry.get("builds", [])):
        build["reused"] = build.get("built", "") < started  # both are the controller's time in UTC
    by_status = group(hosts, lambda entry: [entry["status"]])
    return {
        "format": FORMAT,
        "playbook": playbook,
        "check_mode": check_mode,
        "written": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "summary": {status: len(names) for status, names in by_status.items()},
        "hosts": hosts,
    }


def short_hosts(report: Report) -> dict[str, str]:
    """Return the reason of each host that makes the run fail."""
    return {name: entry["reason"] for name, entry in report["hosts"].items() if entry["status"] in SHORT}


def is_forecast(report: Report) -> bool:
    return report["playbook"] == "plan" or (report["check_mode"] and report["playbook"] == "build")


def group(hosts: Mapping[str, HostReport], keys_of: Callable[[HostReport], Iterable[Key]]) -> dict[Key, list[str]]:
    """List the hosts under each key that they yield, worst status first."""
    groups: dict[Key, list[str]] = {}
    for name in sorted(hosts, key=lambda name: _rank(hosts[name]["status"])):
        for key in dict.fromkeys(keys_of(hosts[name])):
            groups.setdefault(key, []).append(name)
    return groups


def _rank(status: str) -> int:
    return STATUS_ORDER.index(status) if status in STATUS_ORDER else len(STATUS_ORDER)


def _host_report(planned: Mapping[str, Any], outcome: Mapping[str, Any], deploys: bool) -> HostReport:
    verdict = outcome if outcome.get("status") else planned
    if not verdict.get("status") or (deploys and verdict is planned and planned["status"] == "planned"):
        verdict = {"status": "failed", "reason": NO_RESULT}
    status = verdict["status"]
    plan = None if status == "refused" else planned.get("plan") or outcome.get("plan")
    if plan and plan.get("image"):  # the image decides these, and the checks name them
        plan = {**plan, **dict.fromkeys(("torch", "vision", "python", "rocm", "cuda", "sources", "compiler"))}
    added = _extensions(plan, outcome.get("plan") or {}) if plan else {}
    entry: HostReport = _plain(
        {
            "status": status,
            "reason": verdict.get("reason") or (NO_REASON if status in SHORT else None),
            "plan": {**{field: plan.get(field) for field in PLAN_FIELDS}, **added, **_mpi(plan)} if plan else None,
            "warnings": planned.get("warnings") or [],
            **{field: outcome[field] for field in OUTCOME_FIELDS if outcome.get(field)},
        }
    )
    return entry


def _mpi(plan: Mapping[str, Any]) -> dict[str, str]:
    return {"mpi": plan["mpi"]["name"]} if plan.get("mpi") else {}


def _extensions(plan: Mapping[str, Any], release: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """Give their versions by name, if there are any. Of some, only the release knows the version."""
    found = {one["name"]: one["version"] for one in plan.get("projects", ()) if one["name"] not in CORE}
    for name in release.get("extensions", {}) if release.get("key") == plan.get("key") else ():
        found[name] = release["versions"].get(name, "").partition("+")[0]
    return {"extensions": found} if found else {}


def _plain(value: Any) -> Any:
    """Copy a value into JSON's types, with credentials masked."""
    if isinstance(value, str):
        return redact(value)
    if value is None or isinstance(value, (bool, int, float)):
        return value
    if isinstance(value, Mapping):
        return {_plain(str(key)): _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    return _plain(str(value))
