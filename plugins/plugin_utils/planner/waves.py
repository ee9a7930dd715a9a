# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Spread a change over a fleet: for each key a canary, then batches, for as long as few enough hosts fail."""

from __future__ import annotations

from collections import defaultdict
from typing import Collection, Iterable, Mapping, NamedTuple, Sequence

_PASSED = ("verified", "built", "planned")
_FAILED = ("failed", "unreachable")


class HostProgress(NamedTuple):
    """Where a planned host stands."""

    key: str
    builds: bool
    computes: bool  # its verification uses the device
    batch: str
    budget: str
    status: str | None  # None while it waits; "planned" after a wave that deployed nothing
    wave: int | None = None


def assign(hosts: Mapping[str, HostProgress]) -> dict[str, int]:
    """Give each waiting host a wave, from 1 up. Each key has its own canary and batches, in the same waves."""
    waves: dict[str, int] = {}
    for names in _by_key(hosts):
        waiting = [name for name in names if hosts[name].status is None]
        # A builder is out of service already, so it does not wait for others.
        first = [name for name in waiting if hosts[name].builds]
        if not _is_proven(hosts, names):
            witnesses = _witnesses(hosts, names)
            first += [name for name in [*first, *waiting] if name in witnesses][:1]
        waves.update(dict.fromkeys(first, 1))
        size = max(1, _count(hosts[names[0]].batch, len(names)))
        rest = (name for name in waiting if name not in first)
        waves.update({name: 1 + bool(first) + position // size for position, name in enumerate(rest)})
    return waves


def held_back(hosts: Mapping[str, HostProgress], wave: Collection[str]) -> dict[str, str]:
    """Return those of a wave that must stay as they are, each with the reason."""
    reasons: dict[str, str] = {}
    for names in _by_key(hosts):
        due = [name for name in names if name in wave and not hosts[name].builds]
        failed = [name for name in names if hosts[name].wave and hosts[name].status in _FAILED]
        proven, budget = _is_proven(hosts, names), _count(hosts[names[0]].budget, len(names))
        if failed and not proven:
            reason = f"Held back, since its canary, {failed[0]}, failed. Fix that host or leave it out, and run again."
        elif len(failed) > budget:
            reason = (
                f"Held back, since {len(failed)} of the hosts with its key failed "
                f"({', '.join(failed[:3])}{', ...' if len(failed) > 3 else ''}), and torchyard_failure_budget allows "
                f"{budget}. Fix them or raise that setting, and run again."
            )
        elif not proven and due and hosts[due[0]].wave != 1:
            # The canary was busy, so one host of this wave takes its place.
            witnesses = _witnesses(hosts, names)
            canary = next((name for name in due if name in witnesses), None)
            due = [name for name in due if name != canary]
            reason = "Held back, since no host with its key had passed when its turn came. Run again."
        else:
            continue
        reasons.update(dict.fromkeys(due, reason))
    return reasons


def worth_keeping(hosts: Mapping[str, HostProgress]) -> dict[str, str | None]:
    """Return the statuses on which later waves depend: every failure, and one pass for each sort of witness."""
    passed = {(host.key, host.computes): name for name, host in hosts.items() if host.status in _PASSED}
    failed = [name for name, host in hosts.items() if host.status in _FAILED]
    return {name: hosts[name].status for name in (*passed.values(), *failed)}


def _by_key(hosts: Mapping[str, HostProgress]) -> Iterable[list[str]]:
    groups: dict[str, list[str]] = defaultdict(list)
    for name, host in hosts.items():
        groups[host.key].append(name)
    return groups.values()


def _witnesses(hosts: Mapping[str, HostProgress], names: Sequence[str]) -> set[str]:
    """A builder with no GPU proves nothing to hosts that have one."""
    return {name for name in names if hosts[name].computes} or set(names)


def _is_proven(hosts: Mapping[str, HostProgress], names: Sequence[str]) -> bool:
    return any(hosts[name].status in _PASSED for name in _witnesses(hosts, names))


def _count(share: str, hosts: int) -> int:
    return int(share[:-1]) * hosts // 100 if share.endswith("%") else int(share)
