# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Refuse, before any host is changed, a build that signatures would stop later."""

from __future__ import annotations

from typing import Mapping, Sequence

from ..claims import stored_entries
from ..model.plan import Verdict, stores_wheels
from ..wheelhouse import Wheelhouse
from .findings import RefusedError
from .sharing import Member


def shared_wheelhouse(members: Sequence[Member]) -> Wheelhouse:
    """One host's entries serve all of its key, so all must agree on who signs them."""
    first = members[0]
    for member in members if stores_wheels(first.draft.plan) else ():
        if any(member.settings.get(name) != first.settings.get(name) for name in ("signing_key", "trusted_keys")):
            raise RefusedError(
                f"{first.name} and {member.name} share a build, but differ in torchyard_signing_key or "
                "torchyard_trusted_keys. Set both once, for all hosts."
            )
    return Wheelhouse.of(first.settings)


def demand_trust(members: Sequence[Member], verdicts: Mapping[str, Verdict], wheelhouse: Wheelhouse) -> None:
    """Check the entries that these hosts would get or build on, and that new ones could be signed."""
    first = members[0].draft.plan
    if not (stores_wheels(first) and (wheelhouse.signing_key or wheelhouse.trusted_keys)):
        return
    plans = [plan for verdict in verdicts.values() if (plan := verdict["plan"])]
    if wheelhouse.trusted_keys:
        found = [wheelhouse.manifest(key) for key in (wheelhouse.compiled(first["key"]) or {}).values()]
        found += stored_entries(wheelhouse, first).values() if any(plan["builder"] for plan in plans) else ()
        for contents in {plan["stock"] for plan in plans}:
            found += (wheelhouse.build(contents) or {}).values()
        for manifest in {manifest["key"]: manifest for manifest in found if manifest}.values():
            wheelhouse.check_files(manifest)
    if any(plan["builder"] or plan["collector"] for plan in plans):
        wheelhouse.check_signing()
