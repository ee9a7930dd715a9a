# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose the lines of releases that `verify` checks on a host, and make one outcome of theirs."""

from __future__ import annotations

from typing import Any, Mapping

from ...module_utils.host.model import Host
from ...module_utils.release.prefix import PLAIN
from ...module_utils.release.verification import warning
from .document import SHORT
from .outcome import Outcome

_LISTED = ("status", "reason", "release", "wheels", "verification")


def lines_in_use(host: Host) -> dict[str, Mapping[str, Any]]:
    """Return by name what to lay over the host's facts. With no line in use, the plain one is there to fail."""
    lines: dict[str, Mapping[str, Any]] = {PLAIN: {}} if _is_in_use(host) else {}
    for line in filter(_is_in_use, host["other_lines"]):
        lines[str(line["release_name"])] = {**line, "develop": None}
    return lines or {PLAIN: {}}


def all_lines(outcomes: Mapping[str, Outcome], host: Host) -> Outcome:
    """The first line that fails stands for the host, or else the first of all."""
    short = [name for name, outcome in outcomes.items() if outcome["status"] in SHORT]
    lost = [name for name in short if outcomes[name]["status"] == "unreachable"]
    first = [*lost, *short, *outcomes][0]
    remarks: list[Mapping[str, Any]] = [
        {**check, "name": f"{check['name']} of pytorch/{name}"}
        for name, outcome in outcomes.items()
        for check in outcome.get("verification", [])
        if name != first and check.get("outcome") == "warning"
    ]
    idle = "It has no current release on this host, and was not verified. Run the build playbook with that name"
    names = [line["release_name"] for line in host["other_lines"]]
    remarks += [warning(f"pytorch/{name}", idle) for name in names if name not in outcomes]
    merged: Outcome = {
        **outcomes[first],
        "verification": [*outcomes[first].get("verification", []), *map(dict, remarks)],
        "lines": {name: {field: one.get(field) for field in _LISTED} for name, one in outcomes.items()},
    }
    if short and not lost:
        merged["reason"] = " ".join(f"pytorch/{name}: {outcomes[name]['reason']}" for name in short)
    return merged


def release_that_failed(outcome: Outcome, host: Host | None, target: Mapping[str, Any] | None) -> Any:
    """Return the description of the release that `verify` found fault with. `target` is the last that it took."""
    if host and "lines" in outcome:
        name = next((name for name, line in outcome["lines"].items() if line["status"] in SHORT), PLAIN)
        return {**host, **lines_in_use(host).get(name, {})}["release"]
    return target and target["release"]


def _is_in_use(line: Mapping[str, Any]) -> bool:
    """It has been switched to, whatever has become of it since."""
    state = line["prefix_state"]
    return bool(line["release"] or line["record"] or line.get("develop") or state["current"] or state["damage"])
