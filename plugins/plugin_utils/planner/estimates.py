# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The hours and the disk that a compile will take: as the site has measured them, or else as sizes.py assumes."""

from __future__ import annotations

from typing import Collection, NamedTuple, Sequence

from ...module_utils.host.model import Host
from ...module_utils.release.model import CORE
from ..model.plan import AssignedPlan, built_projects, extensions, project_title
from ..model.stored import Measurement
from . import sizes

_JOBS_OF_AN_UNKNOWN_HOST = 16


class Estimate(NamedTuple):
    hours: float
    disk_gb: float
    basis: str | None


class _Part(NamedTuple):
    """Projects that are estimated together."""

    names: list[str]
    targets: int
    memory_per_job_mb: int
    disk_gb: float
    cpu_hours: float
    cpu_hours_per_target: float

    def cpu_hours_for(self, targets: int) -> float:
        return self.cpu_hours + self.cpu_hours_per_target * max(targets, 1)


def estimate(plan: AssignedPlan, host: Host, stored: Collection[str], measured: Sequence[Measurement]) -> Estimate:
    """`stored` names the projects that need no compile."""
    if not plan["builds"]:
        return Estimate(0, 0, None)
    hours, disk_gb, bases = 0.0, sizes.of(plan).build_gb, []
    for part in (part for part in _parts(plan, stored) if not set(part.names) <= set(stored)):
        title = project_title(part.names[0])
        jobs, cpu_hours = _jobs(host, part.memory_per_job_mb), part.cpu_hours_for(part.targets)
        earlier = [one for name in part.names if (one := _nearest(plan, name, measured))]
        if len(earlier) < len(part.names):
            hours += cpu_hours / jobs
            bases.append(f"{title} is assumed to take {cpu_hours:g} CPU hours on {sizes.MACHINE}, {_at(jobs)}.")
            continue
        first = earlier[0]
        scale = cpu_hours / part.cpu_hours_for(first["targets"]) if cpu_hours else 1
        # The clock knows the steps that use one core, but it says nothing about another host.
        seconds = (
            one["seconds"] if one["builder"] == plan["builder"] else one["cpu_seconds"] / jobs for one in earlier
        )
        hours += scale * sum(seconds) / 3600
        has_disk = all(one["disk_mb"] for one in earlier)
        disk_gb += max(scale, 1) * sum(one["disk_mb"] for one in earlier) / 1024 - part.disk_gb if has_disk else 0
        what = "time and disk" if has_disk else "time"
        bases.append(f"{title} goes by the {what} of its build on {first['builder']} of {first['built'][:10]}.")
    return Estimate(hours, disk_gb, " ".join(bases) or None)


def _parts(plan: AssignedPlan, stored: Collection[str]) -> list[_Part]:
    size, added = sizes.of_core(plan), extensions(plan)
    core = [one["name"] for one in built_projects(plan) if one["name"] in CORE]
    core, due = (core[1:], sizes.VISION_ALONE) if "torch" in stored and "torch" in core else (core, size)
    hours = (due.cpu_hours, due.cpu_hours_per_target)
    return [
        _Part(core, len(plan["archs"]), due.memory_per_job_mb, due.build_gb, *hours),
        *(
            _Part([one["name"]], len(one["archs"]), one["memory_per_job_mb"], size.extension_gb, 0, one["cpu_hours"])
            for one in added
        ),
    ]


def _nearest(plan: AssignedPlan, name: str, measured: Sequence[Measurement]) -> Measurement | None:
    alike = [one for one in measured if (one["project"], one["backend"]) == (name, plan["backend"])]
    return max(alike, key=lambda one: (one["builder"] == plan["builder"], one["built"]), default=None)


def _jobs(host: Host, memory_per_job_mb: int) -> int:
    if not host["cpus"]:
        return _JOBS_OF_AN_UNKNOWN_HOST
    return max(min(host["cpus"], host["memory_mb"] // memory_per_job_mb), 1)


def _at(jobs: int) -> str:
    return f"with {jobs} jobs at a time" if jobs > 1 else "with one job at a time"
