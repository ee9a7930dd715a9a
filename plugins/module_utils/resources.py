# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The CPUs and memory that this process may really use, under affinity, cgroups and Slurm."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Iterator, Mapping

MEBIBYTE = 1024 * 1024


def usable_cpus(root: Path = Path("/"), environ: Mapping[str, str] | None = None) -> int:
    environ = os.environ if environ is None else environ
    limits = [len(os.sched_getaffinity(0)), _slurm_cpus(environ)]
    for group in _cgroups(root, "cpu"):
        quota, period = [*_read(group / "cpu.max").split(), "", ""][:2]
        limits.append(_whole_cpus(quota, period))
        limits.append(_whole_cpus(_read(group / "cpu.cfs_quota_us"), _read(group / "cpu.cfs_period_us")))
    return min(limit for limit in limits if limit)


def usable_memory_mb(root: Path = Path("/"), environ: Mapping[str, str] | None = None) -> int:
    environ = os.environ if environ is None else environ
    total = re.search(r"^MemTotal:\s*([0-9]+) kB", _read(root / "proc/meminfo"), re.MULTILINE)
    sizes = [int(total[1]) * 1024 if total else os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for group in _cgroups(root, "memory"):
        sizes += _memory_limits(group)
    sizes.append(_count(environ.get("SLURM_MEM_PER_NODE", "")) * MEBIBYTE)
    sizes.append(_count(environ.get("SLURM_MEM_PER_CPU", "")) * _slurm_cpus(environ) * MEBIBYTE)
    return min(size for size in sizes if size) // MEBIBYTE


def free_memory_mb(root: Path = Path("/"), environ: Mapping[str, str] | None = None) -> int:
    """The part of the usable memory that no program holds now. File caches count as free."""
    sizes = [usable_memory_mb(root, environ) * MEBIBYTE]
    available = re.search(r"^MemAvailable:\s*([0-9]+) kB", _read(root / "proc/meminfo"), re.MULTILINE)
    sizes += [int(available[1]) * 1024] if available else []
    for group in _cgroups(root, "memory"):
        held = re.findall(r"^(?:anon|total_rss) ([0-9]+)$", _read(group / "memory.stat"), re.MULTILINE)
        taken = sum(map(int, held))
        sizes += [limit - taken for limit in _memory_limits(group) if limit]
    return max(0, min(sizes)) // MEBIBYTE


def _memory_limits(group: Path) -> list[int]:
    return [_count(_read(group / name)) for name in ("memory.max", "memory.high", "memory.limit_in_bytes")]


def _cgroups(root: Path, controller: str) -> Iterator[Path]:
    """This process's cgroup and all above it, since any of them can hold the limit."""
    for controllers, path in re.findall(r"^[0-9]+:([^:\n]*):/(.*)$", _read(root / "proc/self/cgroup"), re.MULTILINE):
        if not controllers or controller in controllers.split(","):
            mount = root / "sys/fs/cgroup" / (controller if controllers else "")
            yield from (mount / level for level in (Path(path), *Path(path).parents))


def _slurm_cpus(environ: Mapping[str, str]) -> int:
    return _count(environ.get("SLURM_CPUS_ON_NODE", ""))


def _whole_cpus(quota: str, period: str) -> int:
    return -(-_count(quota) // _count(period)) if _count(period) else 0


def _count(text: str) -> int:
    """A limit, or 0 for none: the kernel writes `max` or -1 for that."""
    return int(text) if re.fullmatch(r"[0-9]{1,20}", text) else 0


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except (OSError, ValueError):
        return ""
