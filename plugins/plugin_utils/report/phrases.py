# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The wording that the terminal and the page share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..model.plan import project_title
from ..target_names import name_targets
from .document import HostReport, Report

NOTHING = "-"
UNTESTED = "Nothing was computed, since torchyard_verify is build_only. The release is installed and imports."
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})([^0-9]*)", re.DOTALL)


def fold_names(names: Iterable[str], limit: int | None = None) -> str:
    """Write runs of numbered hosts as inventories do, `node[01:20]`, and count those beyond `limit` items."""
    runs: list[list[tuple[str, str, str]]] = []
    for parts in sorted(map(_split_name, names), key=lambda parts: (parts[0], parts[2], len(parts[1]), parts[1])):
        if runs and _follows(runs[-1], parts):
            runs[-1].append(parts)
        else:
            runs.append([parts])
    items: list[tuple[str, int]] = []
    for run in runs:
        if len(run) > 2:
            stem, first, suffix = run[0]
            items.append((f"{stem}[{first}:{run[-1][1]}]{suffix}", len(run)))
        else:
            items.extend(("".join(parts), 1) for parts in run)
    text = ", ".join(item[0] for item in items[:limit])
    hidden = sum(item[1] for item in items[limit:]) if limit else 0
    return f"{text} and {hidden} more" if hidden else text


def _split_name(name: str) -> tuple[str, str, str]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], match[2], match[3]) if match else (name, "", "")


def _follows(run: list[tuple[str, str, str]], parts: tuple[str, str, str]) -> bool:
    stem, first, suffix = run[0]
    return bool(first) and parts == (stem, str(int(first) + len(run)).zfill(len(first)), suffix)


def title(report: Report) -> str:
    return f"torchyard {report['playbook']}" + (" (check mode)" if report["check_mode"] else "")


def count_hosts(count: int) -> str:
    return f"{count} host" if count == 1 else f"{count} hosts"


def count_status(status: str, count: int) -> str:
    """`built` would mislead in a run that builds nothing."""
    return f"{count} installed but untested" if status == "built" else f"{count} {status}"


def target(plan: Mapping[str, Any]) -> str:
    archs = name_targets(plan["archs"] or []) or "the CPU"
    return f"{archs} (override {plan['hsa_override']})" if plan["hsa_override"] else archs


def toolkit(plan: Mapping[str, Any]) -> str:
    if plan["rocm"]:
        return f"ROCm {plan['rocm']}"
    return f"CUDA {plan['cuda']}" if plan["cuda"] else ""


def software(plan: Mapping[str, Any]) -> str:
    if plan["image"]:
        return str(plan["image"])
    parts = (
        f"torch {plan['torch']}",
        f"torchvision {plan['vision']}",
        *(f"{name} {version}".strip() for name, version in plan.get("extensions", {}).items()),
        toolkit(plan),
        f"cuDNN {plan['cudnn']}" if plan["cudnn"] else "",
        f"MPI from {plan['mpi']}" if plan.get("mpi") else "",
        f"Python {plan['python']}",
    )
    return ", ".join(filter(None, parts))


def stack(entry: HostReport) -> str:
    """A release does not record the name of its stack."""
    plan = entry["plan"]
    if not plan:
        return NOTHING
    return str(plan["image"] or plan["stack"] or ", ".join(filter(None, [f"torch {plan['torch']}", toolkit(plan)])))


def outlook(entry: HostReport) -> Mapping[str, Any]:
    return (entry["plan"] or {}).get("outlook") or {}


def gpu(entry: HostReport) -> str:
    plan = entry["plan"]
    return str(outlook(entry).get("gpu") or name_targets(plan["archs"] or []) or "none") if plan else NOTHING


def needs(entry: HostReport) -> str:
    """What a build would cost on the host, roughly."""
    ahead = outlook(entry)
    parts = (
        ahead.get("hours") and f"about {ahead['hours']:g} h",
        ahead.get("download_gb") and f"{ahead['download_gb']:.3g} GB of downloads",
        ahead.get("disk_gb") and f"{ahead['disk_gb']:.3g} GB of disk",
        ahead.get("reboot") and "a reboot",
    )
    return ". ".join(filter(None, [", ".join(filter(None, parts)), ahead.get("basis")]))


def inside(plan: Mapping[str, Any]) -> str:
    return f"A container of {plan['inside']}. {plan['why_inside']}" if plan.get("inside") else ""


def intentions(entry: HostReport) -> list[tuple[str, str]]:
    """What a build would do on the host, as labelled sentences."""
    ahead = outlook(entry)
    labelled = (
        ("Needs", needs(entry)),
        ("Installs", "; ".join(ahead.get("install") or [])),
        ("Removes", "; ".join(ahead.get("remove") or [])),
        ("Contacts", ", ".join(ahead.get("servers") or [])),
        ("Faster", ahead.get("prebuilt_hint")),
    )
    return [(label, text) for label, text in labelled if text]


def explanation(entry: HostReport) -> list[tuple[str, str]]:
    """Why the host ended as it did. The reason often quotes the diagnosis, which is then not repeated."""
    reason = str(entry["reason"] or "")
    diagnosis = entry.get("diagnosis") or {}
    failed_checks = (check for check in entry.get("verification", []) if not check.get("ok"))
    labelled = [("Cause", diagnosis.get("cause")), ("Fix", diagnosis.get("fix"))]
    labelled += [("Check", describe_check(check)) for check in failed_checks]
    extra = [(label, text) for label, text in labelled if text and text not in reason]
    return [("Reason", reason), *extra] if reason else extra


def container(entry: HostReport) -> list[tuple[str, str]]:
    usage = entry.get("container", {})
    return [(label, usage[name]) for label, name in (("Enter", "enter"), ("Jupyter", "jupyter")) if usage.get(name)]


def lines(entry: HostReport) -> str:
    return "\n".join(
        f"pytorch/{name}: {line['status']}" + (f", {line['release']['id']}" if line.get("release") else "")
        for name, line in entry.get("lines", {}).items()
    )


def module(entry: HostReport) -> str:
    release = entry.get("release", {})
    return f"module load pytorch/{release['name']}" if release.get("name") and release["current"] else ""


def evidence(entry: HostReport) -> list[str]:
    return [str(line) for line in (entry.get("diagnosis") or {}).get("evidence") or []]


def checks_that(entry: HostReport, outcome: str) -> list[Mapping[str, Any]]:
    """`outcome` is passed, failed, absent, waived or warning."""
    return [check for check in entry.get("verification", []) if outcome_of(check) == outcome]


def outcome_of(check: Mapping[str, Any]) -> str:
    return str(check.get("outcome") or "passed") if check.get("ok") else "failed"


def warnings(entry: HostReport) -> list[str]:
    return [*entry["warnings"], *map(describe_check, checks_that(entry, "warning"))]


def passed(entry: HostReport) -> str:
    """Count the checks, and name those that computed on a device."""
    checks = checks_that(entry, "passed")
    on_devices = name_checks(check for check in checks if " on " in check["name"])
    count = f"{len(checks)} check{'s' * (len(checks) > 1)}" if checks else ""
    return f"{count}, among them {on_devices}" if on_devices else count


def name_checks(checks: Iterable[Mapping[str, Any]]) -> str:
    """Name each check once, however many devices it ran on."""
    places: dict[str, list[str]] = {}
    for name, _on, device in (str(check["name"]).partition(" on ") for check in checks):
        places.setdefault(name, []).extend([device] if device else [])
    by_place: dict[str, list[str]] = {}
    for name, devices in places.items():
        by_place.setdefault(fold_names(devices), []).append(name)
    return "\n".join((f"on {place}: " if place else "") + ", ".join(names) for place, names in by_place.items())


def describe_check(check: Mapping[str, Any]) -> str:
    return f"{check['name']}: {check['detail']}" if check.get("detail") else str(check["name"])


def describe_build(build: Mapping[str, Any]) -> str:
    text = project_title(str(build["project"]))
    if build.get("seconds") is not None:
        text += f" in {duration(float(build['seconds']))}"
    hits, misses = int(build.get("cache_hits") or 0), int(build.get("cache_misses") or 0)
    if hits + misses:
        text += f", {hits} of {hits + misses} cache hits ({100 * hits // (hits + misses)}%)"
    return text + (", by an earlier run" if build.get("reused") else "")


def lacks(entry: HostReport) -> str:
    """What the wheels lack against the official ones, as their manifests say."""
    return "\n".join(text for build in entry.get("builds", []) for text in build.get("lacks", []))


def name_lacks(sentences: Iterable[str]) -> str:
    names = ", ".join(sentence.partition(", so ")[0] for sentence in sentences)
    return names and f"{names}. The report says what that means."


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
