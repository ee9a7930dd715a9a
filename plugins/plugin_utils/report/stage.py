# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What happened in one stage of a run, and the lines that say so when it ends."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from . import phrases
from .document import SHORT, group
from .layout import Layout

_STAGES = Path(__file__).resolve().parents[3] / "playbooks/stages"
# By the file of the play. `operate` takes the name of its playbook, and the report needs no line.
TITLES = {
    "inspect": "Inspect",
    "plan": "Plan",
    "prepare": "Prepare",
    "build": "Build",
    "compare": "Compare",
    "deploy": "Deploy",
    "finish": "Hooks",
    "fabric": "Network",
    "bake": "Bake",
    "operate": "Operate",
    "report": "Report",
}
_NAMES = 4


def title_of(path: str, playbook: str) -> str | None:
    """Name the stage of the play at `path`, which ends in a line number. Somebody else's play has none."""
    file = Path(path.rpartition(":")[0]).resolve()
    if file.parent != _STAGES:
        return None
    return playbook.capitalize() if file.stem == "operate" else TITLES.get(file.stem)


@dataclass
class Stage:
    title: str
    started: float
    hosts: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)
    statuses: dict[str, str] = field(default_factory=dict)

    def lines(self, now: float, layout: Layout) -> list[str]:
        hosts = self.hosts | self.statuses.keys()
        if not hosts:
            return []
        margin = f"{self.title:<9}{phrases.count_hosts(len(hosts)):<12}{phrases.duration(now - self.started):>11}  "
        return layout.paragraph(", ".join(self._results()), margin, " " * len(margin)) or [margin.rstrip()]

    def _results(self) -> Iterator[str]:
        if self.changed:
            yield f"{len(self.changed)} changed"
        entries = {host: {"status": status} for host, status in self.statuses.items() if status != "planned"}
        for status, names in group(entries, lambda entry: [entry["status"]]).items():
            named = f" ({phrases.fold_names(names, _NAMES)})" if status in SHORT else ""
            yield phrases.count_status(status, len(names)) + named


class Remarks:
    """Messages, each kept once for all the hosts that gave it."""

    def __init__(self) -> None:
        self._hosts: dict[str, dict[str, None]] = {}

    def add(self, host: str, text: str) -> None:
        name = re.escape(host)
        general = re.sub(rf"^(?:\[{name}\]|{name}:) ", "", text).replace(f"Host '{host}'", "This host")
        self._hosts.setdefault(general, {})[host] = None

    def take(self) -> list[str]:
        said, self._hosts = self._hosts, {}
        return [f"{phrases.fold_names(hosts, _NAMES)}: {text}" for text, hosts in said.items()]
