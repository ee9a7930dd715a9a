# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Pair hosts for an all-reduce, and tell from the pairs which hosts are at fault.

Hosts that are alike form a ring, so each calls once and is called once, and a network that has fallen in two shows.
A host that has failed with both neighbours gets one more try with a host that works: they may be the faulty ones.
"""

from __future__ import annotations

from collections import defaultdict
from statistics import median
from typing import Iterator, NamedTuple, Sequence

from ..module_utils.release.verification import Check, warning

NAME = "fabric"
ROUNDS = 4  # three for a ring of odd length, and one for the further tries
_SLOW = 0.5  # of the median
_REMEDY = (
    "Check its link, routes and firewall. To choose an interface, set NCCL_SOCKET_IFNAME and GLOO_SOCKET_IFNAME "
    "in deploy_env"
)


class Pair(NamedTuple):
    caller: str
    listener: str
    gigabits: float = 0
    error: str | None = None

    def other(self, name: str) -> str:
        return self.listener if name == self.caller else self.caller


def next_round(hosts: Sequence[str], tried: Sequence[Pair]) -> dict[str, str]:
    """Return whom each caller calls. No host is in two pairs at once, so each pair has its links to itself."""
    done, ring = {pair[:2] for pair in tried}, set(_ring(hosts))
    if ring - done:
        wanted = (pair for pair in _ring(hosts) if pair not in done)
    else:
        working, retried = _working(tried), {caller for caller, _listener in done - ring}
        good = [name for name in hosts if name in working]
        doubted = (name for name in hosts if name not in working and name not in retried)
        wanted = ((one, other) for one in doubted for other in good if not {(one, other), (other, one)} & done)
    calls, busy = {}, set[str]()
    for caller, listener in wanted:
        if not busy & {caller, listener}:
            calls[caller] = listener
            busy |= {caller, listener}
    return calls


def judge(hosts: Sequence[str], tried: Sequence[Pair], backend: str) -> Iterator[tuple[str, Check]]:
    working, pairs_of = _working(tried), defaultdict[str, list[Pair]](list)
    for pair in tried:
        pairs_of[pair.caller].append(pair)
        pairs_of[pair.listener].append(pair)
    best = {name: max(pair.gigabits for pair in pairs_of[name]) for name in working}
    usual = median(best.values()) if best else 0
    for name in hosts:
        # A failure with a host that works with nobody says nothing against one that does.
        faults = [one for one in pairs_of[name] if one.error and (name not in working or one.other(name) in working)]
        passed = ", ".join(
            f"{one.gigabits:.1f} Gbit/s with {one.other(name)}" for one in pairs_of[name] if not one.error
        )
        if faults:
            yield name, Check(name=NAME, ok=False, detail=_blame(name, faults, working))
        elif not passed:
            yield name, warning(NAME, "not tried, since no other host of this run is verified with the same build")
        elif best[name] < _SLOW * usual:
            yield name, warning(NAME, f"only {passed} over {backend}, where {usual:.1f} is usual. {_REMEDY}")
        else:
            yield name, Check(name=NAME, ok=True, detail=f"{passed}, over {backend}")


def _ring(hosts: Sequence[str]) -> list[tuple[str, str]]:
    return list(zip(hosts, [*hosts[1:], *hosts[:1]], strict=True)) if len(hosts) > 1 else []


def _working(tried: Sequence[Pair]) -> set[str]:
    return {name for pair in tried if not pair.error for name in (pair.caller, pair.listener)}


def _blame(name: str, faults: Sequence[Pair], working: set[str]) -> str:
    others = list(dict.fromkeys(pair.other(name) for pair in faults))
    if name in working:
        verdict = f"{name} cannot work with {' or '.join(others)}, though each works in another pair"
    elif witnesses := [other for other in others if other in working]:
        verdict = f"{name} is at fault: it works with no host, while {' and '.join(witnesses)} passed with others"
    else:
        verdict = f"{name} works with no host, and neither does {' or '.join(others)}, so any of them may be at fault"
    evidence = (f"When {pair.caller} called {pair.listener}: {str(pair.error).rstrip('.')}" for pair in faults)
    return ". ".join([verdict, *evidence, _REMEDY])
