# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decide whether a host is served as it is or inside a container, and in which system."""

from __future__ import annotations

from contextlib import suppress

from ...module_utils.host.model import Host
from ..model.settings import Settings
from . import catalogue
from .findings import RefusedError, firm_refusal, refusals_in
from .fit import NoRouteError
from .host_plan import Draft
from .inside import obstacles, outer_system
from .versions import numbers
from .ways_out import Planner, misfits, subject, with_ways_out


def placed(settings: Settings, host: Host, plan: Planner) -> Draft:
    """Plan the host where the settings want it. A refusal says so if a container would cure it."""
    if settings["inside"] == "auto":
        found = _by_auto(settings, host, plan)
        return found or with_ways_out({**settings, "inside": None}, plan)
    try:
        found = with_ways_out(settings, plan)
    except NoRouteError as error:
        raise RefusedError(" ".join([str(error), *_cure(settings, host, plan)])) from None
    refusals = misfits(found)
    advice = [firm_refusal(text, refusals[0].roles) for text in _cure(settings, host, plan)] if refusals else []
    return found._replace(findings=[*found.findings, *advice])


def _by_auto(settings: Settings, host: Host, plan: Planner) -> Draft | None:
    """Return nothing if the host is to be served as it is."""
    release = {} if settings["update"] else host["release"] or {}
    if (earlier := release.get("inside")) and (kept := _fitting(settings, str(earlier), plan)):
        kept.plan["why_inside"] = "An earlier run chose it, and torchyard_update chooses anew."
        return kept
    if _fitting(settings, None, plan):
        return None
    found = _best_inside(settings, plan)
    if found:
        found.plan["why_inside"] = (
            f"Nothing fits {', '.join(found.plan['archs']) or 'the CPU'} on {outer_system(settings, host).title} "
            "itself, and this system has the newest stack that does."
        )
    return found


def _fitting(settings: Settings, system: str | None, plan: Planner) -> Draft | None:
    """A plan fits even if something else, such as a full disk, is in its way."""
    with suppress(RefusedError):
        found = plan({**settings, "inside": system})
        if not misfits(found):
            return found
    return None


def _best_inside(settings: Settings, plan: Planner) -> Draft | None:
    """As among stacks, the surest comes first, and of those the newest."""
    if any(obstacles(settings)):
        return None
    fitting = [found for system in catalogue.AUTO_INSIDE if (found := _fitting(settings, system, plan))]

    def merit(found: Draft) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
        return -found.doubts, numbers(found.choice.pair.torch), numbers(found.choice.pair.toolkit or "")

    return max(fitting, key=merit, default=None)


def _cure(settings: Settings, host: Host, plan: Planner) -> list[str]:
    """Say what `auto` would do."""
    found = _by_auto(settings, host, plan)
    if found is None:
        return []
    doubt = ", with a warning" if len(found.findings) > len(refusals_in(found.findings)) else ""
    return [
        f"With torchyard_inside: auto the host keeps its system, and {subject(found)} fits inside a container of "
        f"{found.plan['inside']}{doubt}."
    ]
