# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose the versions for a torch that is not compiled here, a wheel or an image, and what compiles against it."""

from __future__ import annotations

from typing import Mapping

from ..model.settings import Settings
from .choice import Choice, derive
from .criteria import Criteria
from .findings import BUILD_ROLES, Finding, refusal, refusals_in
from .images import judge_image
from .methods import image_for, is_bundled
from .prebuilt import choose_prebuilt
from .rules import judge_compiler, judge_toolkit
from .search import Answer, best
from .stacks import Chosen


def choose_ready_made(
    criteria: Criteria, settings: Settings, machine: str, recorded: Mapping[str, str]
) -> tuple[Chosen, str | None]:
    """Return the choice, and for an official wheel the tag of its index."""
    if settings["method"] == "prebuilt":
        chosen, tag = choose_prebuilt(criteria, settings, machine, recorded)
    else:
        # The image decides all versions. Those chosen here serve the driver, and a toolkit that is asked for.
        fitting = best(criteria._replace(compiles_torch=True))
        judged = fitting._replace(findings=list(judge_image(criteria, image_for(criteria.backend, settings) or "")))
        chosen, tag = Chosen(judged, "container", "the image brings torch and its toolkit"), None
    found = chosen.answer
    if is_bundled(settings):
        found = found._replace(choice=found.choice._replace(toolkit_source="bundled", install=None, cudnn=None))
    else:
        found = Answer(found.choice._replace(cudnn=None), [*found.findings, *judge_toolkit(criteria, found.choice)])
    return chosen._replace(answer=found), tag


def for_the_builder(criteria: Criteria, choice: Choice) -> tuple[Choice, list[Finding]]:
    """Extensions need a compiler, and the toolkit in full, of which a wheel brings only the libraries."""
    if choice.toolkit_source != "bundled":
        return choice, list(judge_compiler(criteria, choice))
    whole = derive(criteria, choice.pair)
    findings = [*judge_compiler(criteria, whole), *judge_toolkit(criteria, whole)]
    if any("toolkit" in finding.blames for finding in refusals_in(findings)):
        text = (
            "The builder needs the wheel's toolkit for torchyard_extensions. "
            f"Choose another wheel with torchyard_{criteria.backend}_version, or use torchyard_method: wheel."
        )
        findings.append(refusal(text, BUILD_ROLES))
    return whole, findings
