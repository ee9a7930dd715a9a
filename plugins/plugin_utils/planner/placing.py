# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decide whether a host is served as it is or inside a container, and in which system."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple, Sequence

from ...module_utils.host.model import Host
from ..model.settings import Settings
from . import catalogue
from .findings import RefusedError, firm_refusal, refusals_in
from .fit import NoRouteError
from .host_plan import Draft
from .inside import obstacles, outer_system
from .versions import numbers
from .ways_out import Planner, misfits, subject, with_ways_out

_KEPT = "An earlier run chose it, and torchyard_update chooses again."


class _Place(NamedTuple):
    draft: Draft
    why: str | None = None


def placed(settings: Settings, host: Host, plan: Planner) -> Draft:
    """Plan the host where the settings want it. A refusal says so if a container would cure it."""
    if settings["inside"] != "auto":
        return _with_cure(settings, host, plan)
    # torchyard_force would make anything fit the host itself.
    place = _by_auto({**settings, "force": False}, host, plan)
    if place is None:
        return _nowhere(settings, host, plan)
    found = plan({**settings, "inside": place.draft.plan["inside"]}) if settings["force"] else place.draft
    found.plan["why_inside"] = place.why
    return found


def _nowhere(settings: Settings, host: Host, plan: Planner) -> Draft:
    """That a system is unknown is not the cause where a container may be used, so the container's is told."""
    clashes = " and ".join(obstacles(settings))
    remarks = [f"torchyard_inside: auto cannot use a container together with {clashes}."] if clashes else []
    try:
        return _with_cure({**settings, "inside": None}, host, plan, remarks)
    except RefusedError:
        if clashes or settings["method"] != "wheel":
            raise
    return _with_cure({**settings, "inside": catalogue.AUTO_INSIDE[0]}, host, plan)


def _with_cure(settings: Settings, host: Host, plan: Planner, remarks: Sequence[str] = ()) -> Draft:
    try:
        found = with_ways_out(settings, plan)
    except NoRouteError as error:
        raise RefusedError(" ".join([str(error), *remarks, *_cure(settings, host, plan)])) from None
    refusals = misfits(found)
    advice = [*remarks, *_cure(settings, host, plan)] if refusals else []
    return found._replace(findings=[*found.findings, *(firm_refusal(text, refusals[0].roles) for text in advice)])


def _by_auto(settings: Settings, host: Host, plan: Planner) -> _Place | None:
    release = None if settings["update"] else host["release"]
    earlier = str(release.get("inside")) if release else None
    if earlier in catalogue.AUTO_INSIDE and (kept := _fitting(settings, earlier, plan)):
        return _Place(kept, _KEPT)
    if native := _fitting(settings, None, plan):
        return _Place(native)
    fitting = []
    for system in () if any(obstacles(settings)) else catalogue.AUTO_INSIDE:
        if found := _fitting(settings, system, plan):
            fitting.append(found)
            if not (found.doubts or found.plan["hsa_override"]):
                break
    if not fitting:
        return None
    best = max(fitting, key=_merit)
    asked = f"{', '.join(best.plan['archs']) or 'the CPU'} on {outer_system(settings, host).title}"
    return _Place(best, f"No stack fits {asked} itself, and this system has the newest one that does.")


def _merit(found: Draft) -> tuple[bool, int, tuple[int, ...], tuple[int, ...]]:
    """As among the stacks for one system, the surest comes first, and of those the newest."""
    pair = found.choice.pair
    return not found.plan["hsa_override"], -found.doubts, numbers(pair.torch), numbers(pair.toolkit or "")


def _fitting(settings: Settings, system: str | None, plan: Planner) -> Draft | None:
    """A stack fits even if something else, such as a full disk, is in its way."""
    with suppress(RefusedError):
        found = plan({**settings, "inside": system})
        if not misfits(found):
            return found
    return None


def _cure(settings: Settings, host: Host, plan: Planner) -> list[str]:
    """Say what `auto` would do. A card that no official wheel or image serves may need a compile as well."""
    compiled: Settings = {**settings, "method": "wheel", "wheels": [], "image": None}
    for wishes in (settings, compiled) if settings["method"] in ("prebuilt", "container") else (settings,):
        place = _by_auto(wishes, host, plan)
        if place is None:
            continue
        found, system = place.draft, place.draft.plan["inside"]
        if not (system or settings["inside"]):
            break  # the other method alone cures it, and has been named
        change = "torchyard_inside: auto" + (" and torchyard_method: wheel" if wishes is compiled else "")
        where = f"inside a container of {system}" if system else "with no container"
        doubt = ", with a warning" if len(found.findings) > len(refusals_in(found.findings)) else ""
        return [f"With {change} the host keeps its system, and {subject(found)} fits {where}{doubt}."]
    return []
