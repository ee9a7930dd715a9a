# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose a host's stack, and say why."""

from __future__ import annotations

from typing import Mapping, NamedTuple

from ..settings.model import Settings
from . import catalogue
from .keys import auto_kind
from .question import TOOLKITS, Question, torch_release
from .search import Answer, answer, best, toolkit_options
from .versions import agrees


class Chosen(NamedTuple):
    answer: Answer
    stack: str
    why: str
    auto_kind: str | None = None


def choose(question: Question, settings: Settings, machine: str, recorded: Mapping[str, str]) -> Chosen:
    if settings["stack"] != "auto":
        return Chosen(best(question), settings["stack"], "named in torchyard_stack")
    if not question.compiles_torch:
        return Chosen(best(question), best(question).choice.pair.name, "follows the installed torch")

    records = {} if settings["update"] else recorded
    usual = _remembered(question, machine, records, _fresh_reason(question))
    if question.toolkit or (usual.answer.choice.install and usual.answer.fits):
        return usual
    for install in question.installs:
        if settings["update"] and install.side_by_side:
            continue  # a newer one can go beside it
        why = f"keeps the {TOOLKITS[question.backend]} {install.version} in {install.path}"
        kept = _remembered(question._replace(toolkit=install.version), machine, records, why)
        if kept.answer.fits:
            return kept
    return usual


def _remembered(question: Question, machine: str, records: Mapping[str, str], why: str) -> Chosen:
    """Prefer what an earlier run chose, for as long as it can be had and fits."""
    kind, found = auto_kind(question, machine), best(question)
    pair = catalogue.pair_named(str(records.get(kind)))
    if pair and pair != found.choice.pair and pair.backend == question.backend:
        earlier = answer(question, pair)
        allowed = not question.toolkit or pair.toolkit in toolkit_options(question)
        if earlier.fits and allowed and agrees(pair.torch, torch_release(question)):
            found, why = earlier, "chosen by an earlier run; torchyard_update moves on"
    return Chosen(found, found.choice.pair.name, why, kind)


def _fresh_reason(question: Question) -> str:
    toolkit = TOOLKITS.get(question.backend)
    wishes = {
        "torch": question.torch,
        "torchvision": question.vision,
        toolkit: question.toolkit,
        "Python": question.python,
    }
    given = ", ".join(f"{name} {version}" for name, version in wishes.items() if version)
    place = f"{', '.join(question.archs) or toolkit or 'the CPU'} on {question.system.title}"
    found = best(question)
    if given:
        return f"follows {given} for {place}"
    if found.choice.install and question.is_bound_to_installs:
        return f"keeps the {toolkit} {found.choice.pair.toolkit} in {found.choice.install.path}"
    held_back = question.fixed_driver and best(question._replace(fixed_driver=None)).choice != found.choice
    driver = f" with driver {question.fixed_driver}" if held_back else ""
    return f"{'nearest fit' if found.findings else 'newest with nothing unconfirmed'} for {place}{driver}"
