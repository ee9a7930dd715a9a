# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the actions that take a build job share."""

from __future__ import annotations

from typing import Any, ClassVar

from ..module_utils.builder.model import Job
from .claims import project_named
from .jobs import job_for, tuning_of
from .model.plan import Project
from .model.stored import DEPENDENCIES, READY_MADE
from .wheelhouse import WheelhouseError
from .wheelhouse_action import WheelhouseAction


class JobAction(WheelhouseAction):
    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {
        "project": {"type": "str"},
        "recipe": {"type": "dict", "default": {}},
        **{name: {"type": "dict"} for name in ("claim", "tools", "tuning", "job")},
    }

    def job(self, arguments: dict[str, Any]) -> Job:
        given: Job | None = arguments["job"]
        if given:
            return given
        if not all(arguments[name] for name in ("project", "claim", "tools", "tuning")):
            raise WheelhouseError("Give either job, or project with claim, tools and tuning.")
        project: Project | None = None
        if arguments["project"] not in (DEPENDENCIES, READY_MADE):
            project = project_named(self.plan, arguments["project"])
            project.update(arguments["recipe"])
        return job_for(self.plan, project, arguments["claim"], arguments["tools"], tuning_of(arguments["tuning"]))
