# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose, pair and judge the hosts of the check `fabric`, from what the tasks of stages/fabric.yml have registered."""

from __future__ import annotations

import secrets
from collections import defaultdict
from typing import Any, Mapping

from ansible.plugins.action import ActionBase

from ..module_utils.release.verification import Check
from ..plugin_utils.fabric import NAME, ROUNDS, Pair, judge, next_round
from ..plugin_utils.report.outcome import Outcome

_ARGUMENTS = {"step": {"type": "str", "required": True, "choices": ["choose", "pair", "judge"]}}
_SECONDS_FOR_A_PAIR = 180  # both import torch, perhaps over NFS
_PATIENCE_FOR_A_HOST = 60


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result = {**super().run(tmp, task_vars), "changed": False}
        step = self.validate_argument_spec(_ARGUMENTS)[1]["step"]
        if step == "choose":
            return {**result, **_choose(task_vars or {})}
        progress = Progress(task_vars or {})
        return {**result, **(progress.pair() if step == "pair" else progress.judge())}


def _choose(task_vars: Mapping[str, Any]) -> dict[str, Any]:
    asking = {}
    for name in task_vars["ansible_play_hosts_all"]:
        variables = task_vars["hostvars"].raw_get(name)
        outcome = variables.get("__torchyard_outcome") or {}
        verified = outcome.get("status") == "verified" and "release" in outcome
        if verified and NAME in variables["__torchyard_settings"]["settings"]["checks"]:
            asking[name] = outcome
    members = {
        name: {
            "name": name,
            "key": outcome["plan"]["key"],
            "owner": outcome["plan"]["owner"],
            "path": outcome["release"]["path"],
            "backend": "nccl" if any(map(_shows_nccl, outcome["verification"])) else "gloo",
            "seconds": _SECONDS_FOR_A_PAIR,
            "patience": ROUNDS * _SECONDS_FOR_A_PAIR + len(asking) * _PATIENCE_FOR_A_HOST,
        }
        for name, outcome in asking.items()
    }
    return {"members": members, "token": secrets.token_hex(16), "rounds": ROUNDS}


def _shows_nccl(check: Check) -> bool:
    return check["name"] in ("NCCL", "RCCL") and "outcome" not in check


def _answer(name: str, registered: Mapping[str, Any]) -> Mapping[str, Any]:
    """A host that was lost, or whose module failed, has none."""
    said = " ".join(str(registered.get("msg", "it was left out")).split())
    return registered.get("answer") or {"error": f"Ansible got no answer from {name}: {said}"}


class Progress:
    def __init__(self, task_vars: Mapping[str, Any]) -> None:
        members, last = task_vars["__torchyard_fabric"]["members"], task_vars.get("__torchyard_fabric_round", {})
        self._variables = {name: task_vars["hostvars"].raw_get(name) for name in members}
        self._listeners = {name: self._registered(name, "__torchyard_fabric_listener") for name in members}
        self._rings = defaultdict[tuple[str, str], list[str]](list)
        for name, member in members.items():
            if "error" not in self._listeners[name]:
                self._rings[member["key"], member["backend"]].append(name)
        self._tried = [Pair(*fields) for fields in last.get("tried", [])] + [
            Pair(caller, called["name"], **self._registered(caller, "__torchyard_fabric_call"))
            for caller, called in last.get("calls", {}).items()
        ]

    def pair(self) -> dict[str, Any]:
        calls = {
            caller: {"name": called, "listener": self._listeners[called]}
            for hosts in self._rings.values()
            for caller, called in next_round(hosts, self._among(hosts)).items()
        }
        return {"calls": calls, "tried": list(map(list, self._tried))}

    def judge(self) -> dict[str, Any]:
        checks = {
            name: Check(name=NAME, ok=False, detail=f"{name} could not listen for the other hosts: {listener['error']}")
            for name, listener in self._listeners.items()
            if "error" in listener
        }
        for (_key, backend), hosts in self._rings.items():
            checks.update(judge(hosts, self._among(hosts), backend))
        return {"outcomes": {name: self._gain(name, check) for name, check in checks.items()}}

    def _registered(self, name: str, variable: str) -> Mapping[str, Any]:
        return _answer(name, self._variables[name].get(variable, {}))

    def _among(self, hosts: list[str]) -> list[Pair]:
        names = set(hosts)
        return [pair for pair in self._tried if pair.caller in names]

    def _gain(self, name: str, check: Check) -> Outcome:
        gain: Outcome = {"verification": [*self._variables[name]["__torchyard_outcome"]["verification"], dict(check)]}
        if not check["ok"]:
            reason = (
                f"The release works on this host alone, but not between hosts. {NAME}: {check['detail']}. This check "
                "takes no host out of service, so keep jobs that span hosts off this one."
            )
            gain.update({"status": "failed", "stage": NAME, "reason": reason})
        return gain
