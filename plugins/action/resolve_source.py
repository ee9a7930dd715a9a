# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Find the commit that a plan's source stands for, and record it."""

from __future__ import annotations

import json
import re
import sys
from typing import Any, ClassVar

from ..module_utils.builder.model import BuildError
from ..module_utils.builder.sdists import identify
from ..module_utils.builder.sources import list_refs
from ..module_utils.mirrors import mirrored
from ..module_utils.release.model import CORE
from ..module_utils.system import Answer
from ..plugin_utils.claims import project_named
from ..plugin_utils.identity import source_name
from ..plugin_utils.jobs import patch_files
from ..plugin_utils.model.plan import Project, Source, torch_origin
from ..plugin_utils.refs import commit_in, full_names
from ..plugin_utils.supplies import controller_variables
from ..plugin_utils.wheelhouse import WheelhouseError
from ..plugin_utils.wheelhouse_action import WheelhouseAction

_COMMIT = re.compile(r"[0-9a-f]{40}")


class ActionModule(WheelhouseAction):
    _supports_check_mode = False
    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {
        "project": {"type": "str", "required": True},
        "python": {"type": "str"},
    }

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        project = project_named(self.plan, arguments["project"])
        source, name = project["source"], source_name(self.plan, project)
        commit = self.wheelhouse.records()["commits"].get(name)
        if project["origin"] == "editable":
            commit = source["ref"]  # to clone, if there is no checkout yet
        elif source["path"]:
            commit = self._digest_of_own(project)
        elif "sdist" in source and (self.plan["site"]["update"] or not commit):
            commit = self._ask_index(source, arguments["python"] or sys.executable)
        elif _COMMIT.fullmatch(source["ref"]):
            commit = source["ref"]  # whatever the records say, which are not signed
        elif self.plan["site"]["update"] or not commit:
            commit = self._ask_server(project)
        with self.wheelhouse.editing_records(self.plan) as records:
            records["commits"][name] = commit
        return {"changed": False, "commit": commit, "patches": patch_files(project)}

    def _digest_of_own(self, project: Project) -> str:
        query = {"path": project["source"]["path"]}
        answer = self._execute_module("torchyard.gpu.source_info", query, task_vars=self.variables)
        if answer.get("failed"):
            raise WheelhouseError(f"{answer['msg']} Check {_setting(project, 'source')}.")
        return str(answer["digest"])

    def _ask_index(self, source: Source, controllers_python: str) -> str:
        site, wanted = self.plan["site"], (source["sdist"], source["ref"])
        if site["fetch"] == "controller":
            try:
                return identify(controllers_python, *wanted, False, controller_variables(site["download_env"]))
            except (BuildError, OSError) as error:
                raise WheelhouseError(f"The controller could not fetch {source['sdist']}. {error}") from error
        query = [self.plan["interpreter"], *wanted, torch_origin(self.plan) == "interpreter", site["download_env"]]
        answer = self._execute_module(
            "torchyard.gpu.source_info", {"sdist": json.dumps(query)}, task_vars=self.variables
        )
        if answer.get("failed"):
            raise WheelhouseError(answer["msg"])
        return str(answer["digest"])

    def _ask_server(self, project: Project) -> str:
        site, ref = self.plan["site"], project["source"]["ref"]
        repo = mirrored(project["source"]["repo"], site["mirrors"])
        status, listing, complaint = self._list_refs(project["source"]["repo"], full_names(ref))
        if status != 0:
            raise WheelhouseError(
                f"Cannot list {repo}: {complaint.strip() or 'No answer came.'} "
                f"Check {_setting(project, 'repo')}, torchyard_mirrors and "
                "torchyard_proxy. If only the controller reaches it, set torchyard_fetch: controller."
            )
        commit = commit_in(listing, ref)
        if not commit:
            raise WheelhouseError(
                f"{repo} has no branch or tag {ref}. Set {_setting(project, 'ref')} to one, "
                "or to all 40 digits of a commit."
            )
        return commit

    def _list_refs(self, repo: str, names: list[str]) -> Answer:
        site = self.plan["site"]
        if site["fetch"] == "controller":
            return list_refs(repo, names, site["mirrors"], controller_variables(site["download_env"]))
        query = {"remote": json.dumps([repo, names, site["mirrors"], site["download_env"]])}
        answer = self._execute_module("torchyard.gpu.source_info", query, task_vars=self.variables)
        return Answer(1, "", answer["msg"]) if answer.get("failed") else Answer(*answer["answer"])


def _setting(project: Project, field: str) -> str:
    name = project["name"]
    if name in CORE:
        return f"torchyard_{name}_{field}"
    return f"`{'path' if field == 'source' else field}` of {name} in torchyard_extensions"
