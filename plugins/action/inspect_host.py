# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Probe a host with the shell and inspect it with the Python found. One task, as each costs time on every host."""

from __future__ import annotations

import re
from typing import Any

from ansible import constants
from ansible.errors import AnsibleConnectionFailure, AnsibleError
from ansible.plugins.action import ActionBase
from ansible.release import __version__ as core_version
from ansible.utils.display import Display
from ansible.utils.vars import load_extra_vars

from ..module_utils.host.model import Host
from ..module_utils.redact import redact
from ..plugin_utils.probe import Probe, oldest_python, probe_command
from ..plugin_utils.root_need import why_root

HOST_INFO_OPTIONS: dict[str, dict[str, Any]] = {
    "prefix": {"type": "str", "required": True},
    "work_dir": {"type": "str", "required": True},
    "user": {"type": "str"},
    "python": {"type": "str"},
    "method": {"type": "str"},
    "toolkit": {"type": "str"},
    "mpi": {"type": "str"},
    "release_name": {"type": "str"},
}
REACH_REMEDY = "Check the host's address, user and key in the inventory, and that you can log in to it."


class NotInspectedError(Exception):
    def __init__(self, status: str, cause: str, remedy: str) -> None:
        super().__init__(f"{' '.join(cause.split())[:600].rstrip('.')}. {remedy}")
        self.status = status


class ActionModule(ActionBase):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result: dict[str, Any] = super().run(tmp, task_vars)
        spec = {**HOST_INFO_OPTIONS, "system_packages": {"type": "bool", "default": True}}
        options = self.validate_argument_spec(spec)[1]
        try:
            return {**result, **self._inspect(options, task_vars or {})}
        except AnsibleConnectionFailure as error:
            failure = NotInspectedError("unreachable", str(error), REACH_REMEDY)
        except AnsibleError as error:
            remedy = "Check the host's connection and become settings; -vvv shows the command."
            failure = NotInspectedError("failed", f"The host could not be inspected: {error}", remedy)
        except NotInspectedError as error:
            failure = error
        finally:
            self._clean_up()
        return {**result, "outcome": {"status": failure.status, "reason": redact(str(failure))}}

    def _inspect(self, options: dict[str, Any], task_vars: dict[str, Any]) -> dict[str, Any]:
        arguments = {name: options[name] for name in HOST_INFO_OPTIONS if options[name]}
        if self._connection.become and "user" not in arguments:
            arguments["user"] = self._connecting_user()
        wanted = self._configured_interpreter(task_vars)
        probe = self._probe(wanted, arguments)
        interpreter = probe.interpreter
        if wanted and interpreter != wanted:
            self._pass_over(wanted, task_vars)
        host = self._host_info(interpreter, arguments, task_vars) if interpreter else probe.host()
        return {
            "host": host,
            "needs_become": bool(why_root(host, options["system_packages"])),
            "releases_need_become": bool(why_root(host, options["system_packages"], builds=False)),
            **({"interpreter": interpreter} if interpreter else {}),
        }

    def _connecting_user(self) -> str:
        """With ansible_become in the inventory every task runs as root, but root should not own the releases."""
        answer = self._low_level_execute_command('echo "torchyard user $(id -un) "', sudoable=False)
        name = re.search(r"torchyard user (\S+) ", answer["stdout"])
        return name[1] if name else ""

    def _configured_interpreter(self, task_vars: dict[str, Any]) -> str:
        configured = constants.config.get_config_value("INTERPRETER_PYTHON", variables=task_vars)
        interpreter = str(self._templar.template(configured) or "").strip()
        return "" if re.fullmatch(r"auto(_legacy)?(_silent)?", interpreter) else interpreter

    def _probe(self, wanted: str, arguments: dict[str, str]) -> Probe:
        command = probe_command(
            oldest_python(core_version), wanted, arguments.get("user", ""), arguments["prefix"], arguments["work_dir"]
        )
        answer = self._low_level_execute_command(command)
        probe = Probe(answer["stdout"])
        if probe.finished:
            return probe
        said = (answer["stderr"].strip() or answer["stdout"].strip() or f"status {answer['rc']}")[-400:]
        if probe.started:
            raise NotInspectedError("failed", f"The probe broke off: {said}", "Run again with -vvv to see where.")
        raise NotInspectedError("unreachable", f"No shell answered on the host: {said}", REACH_REMEDY)

    def _pass_over(self, wanted: str, task_vars: dict[str, Any]) -> None:
        cause = f"ansible_python_interpreter is {wanted}, which is not a working Python {oldest_python(core_version)}+"
        if "ansible_python_interpreter" in load_extra_vars(self._loader):
            remedy = "Correct it, or leave it off the command line so that a Python can be chosen."
            raise NotInspectedError("refused", cause, remedy)
        Display().warning(f"{task_vars.get('inventory_hostname')}: {cause}. It is not used.")

    def _host_info(self, interpreter: str, arguments: dict[str, str], task_vars: dict[str, Any]) -> Host:
        answer = self._execute_module(
            module_name="torchyard.gpu.host_info",
            module_args=arguments,
            task_vars={**task_vars, "ansible_python_interpreter": interpreter},
        )
        if answer.get("failed") or "host" not in answer:
            said = f"{answer.get('msg', '')} {answer.get('module_stderr', '')[-300:]}"
            remedy = "If that Python is broken, name another in ansible_python_interpreter."
            raise NotInspectedError("failed", f"The inspection under {interpreter} failed: {said}", remedy)
        host: Host = answer["host"]
        return host

    def _clean_up(self) -> None:
        """Ansible would do this after the task, where a lost connection could no longer become an outcome."""
        try:
            self._remove_tmp_path(self._connection._shell.tmpdir)
        except AnsibleConnectionFailure:
            self._connection._shell.tmpdir = None
