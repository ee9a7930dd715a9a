# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose a host's stack, and say why."""

from __future__ import annotations

from typing import Mapping, NamedTuple

from ..model.settings import Settings
from ..target_names import name_targets
from . import catalogue
from .criteria import TOOLKITS, Criteria, torch_release
from .search import Answer, answer, best, toolkit_options
from .versions import agrees

KNOWN_TO_WORK, NEAREST_FIT = "the newest stack that is known to work", "the stack that comes closest to a known one"


class Chosen(NamedTuple):
    answer: Answer
    stack: str
    why: str
    auto_kind: str | None = None


def choose(criteria: Criteria, settings: Settings, machine: str, recorded: Mapping[str, str]) -> Chosen:
    if settings["stack"] != "auto":
        return Chosen(best(criteria), settings["stack"], "You named this stack in torchyard_stack.")
    if not criteria.compiles_torch:
        return Chosen(best(criteria), best(criteria).choice.pair.name, "It fits the torch that is installed.")

    records = {} if settings["update"] else recorded
    usual = _remembered(criteria, machine, records, _fresh_reason(criteria))
    if criteria.toolkit or (usual.answer.choice.install and usual.answer.fits):
        return usual
    for install in criteria.installs:
        if settings["update"] and install.side_by_side:
            continue  # a newer one can go beside it
        why = f"It keeps the {TOOLKITS[criteria.backend]} {install.version} in {install.path}."
        kept = _remembered(criteria._replace(toolkit=install.version), machine, records, why)
        if kept.answer.fits:
            return kept
    return usual


def _remembered(criteria: Criteria, machine: str, records: Mapping[str, str], why: str) -> Chosen:
    """Prefer what an earlier run chose, for as long as it can be had and fits."""
    kind, found = criteria.kind(machine), best(criteria)
    pair = catalogue.pair_named(str(records.get(kind)))
    if pair and pair != found.choice.pair and pair.backend == criteria.backend:
        earlier = answer(criteria, pair)
        allowed = not criteria.toolkit or pair.toolkit in toolkit_options(criteria)
        if earlier.fits and allowed and agrees(pair.torch, torch_release(criteria)):
            found, why = earlier, "An earlier run chose this stack. Set torchyard_update to choose again."
    return Chosen(found, found.choice.pair.name, why, kind)


def _fresh_reason(criteria: Criteria) -> str:
    toolkit = TOOLKITS.get(criteria.backend)
    wishes = {
        "torch": criteria.torch,
        "torchvision": criteria.vision,
        toolkit: criteria.toolkit,
        "Python": criteria.python,
    }
    given = ", ".join(f"{name} {version}" for name, version in wishes.items() if version)
    place = f"{name_targets(criteria.archs) or toolkit or 'the CPU'} on {criteria.system.title}"
    found = best(criteria)
    if given:
        return f"The versions were chosen to fit {given}, for {place}."
    if found.choice.install and criteria.is_bound_to_installs:
        return f"It keeps the {toolkit} {found.choice.pair.toolkit} in {found.choice.install.path}."
    held_back = criteria.fixed_driver and best(criteria._replace(fixed_driver=None)).choice != found.choice
    driver = f" with driver {criteria.fixed_driver}" if held_back else ""
    return f"It is {NEAREST_FIT if found.findings else KNOWN_TO_WORK} for {place}{driver}."
