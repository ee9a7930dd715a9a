# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose the wheels for the method prebuilt."""

from __future__ import annotations

from typing import Iterator, Mapping

from ..model.settings import Settings
from . import catalogue, official
from .catalogue import Pair
from .choice import derive
from .criteria import TOOLKITS, Criteria, toolkit_release, torch_release
from .findings import BUILD_ROLES, Finding, firm_refusal, refusal, refusals_in, warning
from .fit import NoRouteError, misfit
from .given_wheels import Given, following, judge_given, read_given
from .search import Answer
from .stacks import Chosen
from .versions import above, agrees, below, numbers, series


def choose_prebuilt(
    criteria: Criteria, settings: Settings, machine: str, recorded: Mapping[str, str]
) -> tuple[Chosen, str | None]:
    """Return the choice, and the tag of the index that it comes from."""
    given = read_given(settings["wheels"])
    criteria = following(criteria, given)
    kind = "official-" + criteria.kind(machine)
    candidates = [(tag, _judged(criteria, given, torch, tag)) for torch, tag in _candidates(criteria, given)]
    if not candidates:
        wanted = f"torch {torch_release(criteria)}" if torch_release(criteria) else "torch"
        toolkit = f"{TOOLKITS.get(criteria.backend, 'the CPU')} {criteria.toolkit or ''}".strip()
        raise NoRouteError(
            f"No official wheel of {wanted} for {toolkit} is known. If you have one, name its file in torchyard_wheels."
        )
    earlier = None if settings["update"] else recorded.get(kind)

    def flaws(candidate: tuple[str | None, Answer]) -> tuple[int, bool, int]:
        found = candidate[1]
        return len(refusals_in(found.findings)), found.choice.pair.name != earlier, len(found.findings)

    tag, found = min(candidates, key=flaws)
    if settings["extensions"] and found.choice.pair.toolkit:
        bundled = given["torch"].toolkit if "torch" in given else official.toolkit_of(tag or "")
        found.findings.extend(_judge_for_extensions(criteria, found.choice.pair.toolkit, bundled))
    why = "follows torchyard_wheels" if settings["wheels"] else f"the official wheel from the index {tag}"
    return Chosen(found, found.choice.pair.name, why, kind), tag


def _candidates(criteria: Criteria, given: Mapping[str, Given]) -> Iterator[tuple[str, str | None]]:
    wanted = torch_release(criteria)
    if wanted and "torch" in given:
        yield wanted, given["torch"].tag
        return
    for torch in [wanted] if wanted else criteria.torch_releases:
        yield from ((torch, tag) for tag in official.tags_meeting(criteria, torch))


def _judged(criteria: Criteria, given: Mapping[str, Given], torch: str, tag: str | None) -> Answer:
    bundled = official.toolkit_of(tag or "")
    if "torch" in given and given["torch"].backend == criteria.backend and criteria.heeds_limits:
        bundled = given["torch"].toolkit
    toolkit = None
    if criteria.backend != "cpu":
        asked = criteria.toolkit and toolkit_release(criteria.backend, criteria.toolkit)
        toolkit = asked or bundled or _newest_toolkit(criteria)
    choice = derive(criteria, Pair(criteria.backend, toolkit, torch))
    findings = [
        *_judge_versions(criteria, given, torch, choice.python),
        *(official.judge_official(criteria, torch, tag) if tag and "torch" not in given else ()),
        *judge_given(criteria, given, torch, given["torch"].toolkit if "torch" in given else bundled),
    ]
    return Answer(choice, findings if criteria.heeds_limits else [_kept(finding) for finding in findings])


def _judge_for_extensions(criteria: Criteria, toolkit: str, bundled: str | None) -> Iterator[Finding]:
    name, setting = TOOLKITS[criteria.backend], f"torchyard_{criteria.backend}_version"
    if not (bundled or criteria.toolkit):
        text = f"The torch in torchyard_wheels does not say which {name} its extensions need. Set {setting}."
        yield firm_refusal(text, BUILD_ROLES)
    elif bundled and numbers(bundled)[0] != numbers(toolkit)[0]:
        yield refusal(
            f"The wheel of torch brings {name} {series(bundled)}, and would not load extensions that are compiled with "
            f"{name} {toolkit}. Set {setting} to the wheel's, or leave it out.",
            BUILD_ROLES,
        )


def _kept(finding: Finding) -> Finding:
    return (
        warning(f"{finding.text} It stays as it was recorded; torchyard_update chooses again.")
        if finding.roles
        else finding
    )


def _newest_toolkit(criteria: Criteria) -> str:
    """Stand in for one that a file does not tell. The first release did so for every name without a label."""
    newest = catalogue.newest_of_each_series(criteria.backend)[0]
    return newest if criteria.heeds_limits else official.DATA["first_release_toolkits"][criteria.backend]


def _judge_versions(criteria: Criteria, given: Mapping[str, Given], torch: str, python: str) -> Iterator[Finding]:
    """What a given file says of itself goes before the data."""
    limits = catalogue.torch_row(torch).python
    is_stated = "torch" in given and given["torch"].python
    in_range = not (below(python, limits["min"]) or above(python, limits["max"]))
    if catalogue.knows_series("torch", torch) and not (is_stated or in_range):
        yield misfit(f"The official torch {torch} needs Python {limits['min']} to {limits['max']}, not {python}.")
    paired = catalogue.vision_for(torch)
    is_stated = "vision" in given and given["vision"].contents.needs_torch
    if is_stated or not (criteria.vision and paired) or catalogue.is_stable_pair(torch, criteria.vision):
        return
    if not agrees(paired, series(criteria.vision)):
        yield misfit(f"torch {torch} goes with torchvision {paired}, not {criteria.vision}.")
