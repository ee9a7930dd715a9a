# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Plan a host at the revisions that its site has, so that a newer collection moves nothing unasked."""

from __future__ import annotations

from contextlib import suppress
from typing import Callable, Iterable

from ...module_utils.host.model import Host
from ..claims import stored_entries
from ..model.plan import Revisions
from ..model.settings import Backend, Settings
from ..model.stored import Records
from ..wheelhouse import Wheelhouse
from .findings import RefusedError, refusals_in
from .host_plan import Draft, draft
from .placing import placed
from .revisions import newest_revisions, site_revisions


def draft_as_recorded(settings: Settings, host: Host, records: Records, implied: Backend | None = None) -> Draft:
    return placed(settings, host, lambda wishes: _at_its_revisions(wishes, host, records, implied))


def _at_its_revisions(settings: Settings, host: Host, records: Records, implied: Backend | None) -> Draft:
    """Take the newest revisions at which this very plan was built or deployed; else the site's."""
    made = {} if settings["update"] else _made_with(records, host)
    usual, release = site_revisions(records, settings["update"]), host["release"]
    if release:  # it never goes back behind a fix that it has
        usual = _highest(usual, release.get("revisions", {}))

    def at(revisions: Revisions, heeds_limits: bool = True) -> Draft:
        if not (release or host["develop"]):  # a first release has no files to keep, whoever built its wheels
            revisions = {**revisions, "release": max(revisions.get("release", 0), usual.get("release", 0))}
        return draft(settings, host, records, revisions, implied, heeds_limits)

    found = _as_made(at, made)
    if found is None and made and (settings["extensions"] or (release and release.get("extensions"))):
        found = _on_a_stored_torch(at, made, settings)
    if found is None and usual != newest_revisions():
        # A host that the site's revisions cannot plan at all has nothing to keep.
        with suppress(RefusedError):
            found = at(usual)
    found = found or at(newest_revisions())
    if release and release.get("key") == found.plan["key"]:
        # Naming the versions that a revision chose must not make another release of them.
        found.plan["revisions"] = _highest(found.plan["revisions"], release.get("revisions", {}))
    return found


def _as_made(at: Callable[[Revisions, bool], Draft], made: dict[str, Revisions]) -> Draft | None:
    """A limit that was learnt after a build neither moves it nor refuses it."""
    for revisions in _newest_first(made.values()):
        refused = []
        for heeds_limits in (True, False):
            with suppress(RefusedError):
                found = at(revisions, heeds_limits)
                if made.get(found.plan["key"]) == revisions:
                    if not refusals_in(found.findings):
                        return found
                    refused.append(found)
        if refused:
            return min(refused, key=lambda found: len(refusals_in(found.findings)))
    return None


def _on_a_stored_torch(
    at: Callable[[Revisions, bool], Draft], made: dict[str, Revisions], settings: Settings
) -> Draft | None:
    """Other extensions make another plan, which must not compile torch again."""
    for revisions in _newest_first(made.values()):
        with suppress(RefusedError):
            found = at(revisions, True)
            was_made = made.get(found.plan["core_key"]) == revisions
            if was_made or "vision" in stored_entries(Wheelhouse(settings["wheelhouse"]), found.plan):
                return found
    return None


def _newest_first(made: Iterable[Revisions]) -> list[Revisions]:
    distinct = {str(sorted(revisions.items())): revisions for revisions in made}
    return sorted(distinct.values(), key=lambda revisions: -sum(revisions.values()))


def _made_with(records: Records, host: Host) -> dict[str, Revisions]:
    """Return the revisions by plan key. A release can know more than the wheelhouse, which may have been lost."""
    keys = (name.partition("-")[0] for name in records["builds"])
    made = {key: records["built_with"].get(key, {}) for key in keys}
    for release in filter(None, (host["release"], host["develop"])):
        key = release.get("key", "")
        made[key] = _highest(made.get(key, {}), release.get("revisions", {}))
    return made


def _highest(one: Revisions, other: Revisions) -> Revisions:
    return {name: max(one.get(name, 0), other.get(name, 0)) for name in {**one, **other}}
