# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Show a run by its stages."""

from __future__ import annotations

DOCUMENTATION = r"""
name: stages
type: stdout
short_description: Show the stages of a run, and not its tasks
version_added: 0.2.0
author: [torchyard.gpu contributors (@torchyard)]
description:
  - Prints one line for each stage of the collection's playbooks, the progress of long tasks, and then the summary.
  - The reason why a host failed appears once, in the summary. Hosts that are alike are named together.
  - With C(-v), C(--diff) or C(--step), and for every play of your own, it prints Ansible's usual output.
extends_documentation_fragment: [ansible.builtin.default_callback, ansible.builtin.result_format_callback]
requirements:
  - Set C(stdout_callback = torchyard.gpu.stages) under C([defaults]) in C(ansible.cfg).
"""

import atexit
import io
import os
import sys
import threading
import time
from typing import Any, Callable

from ansible import constants, context
from ansible.executor import task_result
from ansible.plugins.callback.default import CallbackModule as Default

from ..module_utils.redact import redact
from ..plugin_utils.compact import by_host
from ..plugin_utils.report.document import NO_REASON, NO_RESULT, SHORT
from ..plugin_utils.report.layout import Layout, show
from ..plugin_utils.report.outcome import failure
from ..plugin_utils.report.screen import Screen
from ..plugin_utils.report.stage import Remarks, Stage, title_of

_SECONDS_BETWEEN_REFRESHES = 0.25


def _in_stages(method: Callable[..., None], name: str | None = None) -> Callable[..., None]:
    """Leave the event to the default callback, unless a stage is running."""

    def dispatch(self: CallbackModule, *arguments: Any, **options: Any) -> None:
        (method if self._stage else getattr(Default, name or method.__name__))(self, *arguments, **options)

    return dispatch


def _unseen_in_stages(name: str) -> Callable[..., None]:
    return _in_stages(lambda *arguments, **options: None, name)


class CallbackModule(Default):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "torchyard.gpu.stages"

    def __init__(self) -> None:
        super().__init__()
        self._stage: Stage | None = None
        self._owes_recap = False
        self._planner: Any = None  # the host that holds the plans
        self._notes, self._warnings = Remarks(), Remarks()
        self._failures: dict[str, str] = {}  # each host's last, until the summary has explained it
        self._lost: set[str] = set()
        self._layout = Layout()
        is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._screen = Screen(self._display.display, sys.stdout if is_terminal else None)
        # An Ansible before 2.19 must get as far as the task that asks for a newer one.
        self._is_wanted = hasattr(task_result, "CallbackTaskResult") and not (
            self._display.verbosity or context.CLIARGS.get("diff") or context.CLIARGS.get("step")
        )
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True)  # or a pipe would get a compile's progress only at its end
        if self._is_wanted:
            self._display.display = self._screen.display
            threading.Thread(target=self._keep_refreshing, daemon=True).start()
            atexit.register(self._break_off)

    def v2_playbook_on_play_start(self, play: Any) -> None:
        title = title_of(play.get_path(), play.vars.get("__torchyard_playbook", "")) if self._is_wanted else None
        if not self._stage or self._stage.title != title:
            self._end_stage()
            self._stage = Stage(title, time.monotonic()) if title else None
        self._play = play
        if not title:
            self._owes_recap = True
            super().v2_playbook_on_play_start(play)

    def v2_playbook_on_vars_prompt(self, *arguments: Any, **options: Any) -> None:
        self._end_stage()

    @_in_stages
    def v2_runner_on_start(self, host: Any, task: Any) -> None:
        if task.action in ("pause", "ansible.builtin.pause"):  # a hook's question must stay on the screen
            self._show_remarks()
        elif self._stage:
            self._screen.start_task(self._stage.title, host.name, _title(task))

    @_in_stages
    def v2_runner_on_skipped(self, result: Any) -> None:
        self._screen.end_task(result.host.name)

    @_in_stages
    def v2_runner_on_ok(self, result: Any) -> None:
        host, values = result.host.name, result.result
        self._count(result)
        self._note(result)
        outcome = values.get("ansible_facts", {}).get("__torchyard_outcome")
        if self._stage and isinstance(outcome, dict):
            self._stage.statuses[host] = outcome["status"]
            if outcome["status"] in SHORT:
                self._failures[host] = outcome.get("reason") or NO_REASON
        elif result.task.action == "torchyard.gpu.plan_hosts":
            self._planner = result.host
        elif result.task.action == "torchyard.gpu.write_report":
            self._show_remarks()
            self._show_what_the_summary_lacks(values["short"])

    @_in_stages
    def v2_runner_item_on_ok(self, result: Any) -> None:
        self._note(result)

    @_in_stages
    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._count(result)
        if not ignore_errors and result.task.action != "torchyard.gpu.fail_host":
            self._failures[result.host.name] = _reason(result)

    @_in_stages
    def v2_runner_on_unreachable(self, result: Any) -> None:
        self._count(result)
        self._failures[result.host.name] = _reason(result)
        self._lost.add(result.host.name)

    def v2_playbook_on_stats(self, stats: Any) -> None:
        self._end_stage()
        self._show_failures([host for host in self._failures if host in stats.failures or host in stats.dark])
        if self._owes_recap:
            super().v2_playbook_on_stats(stats)

    v2_playbook_on_task_start = _unseen_in_stages("v2_playbook_on_task_start")
    v2_playbook_on_handler_task_start = _unseen_in_stages("v2_playbook_on_handler_task_start")
    v2_playbook_on_include = _unseen_in_stages("v2_playbook_on_include")
    v2_playbook_on_no_hosts_matched = _unseen_in_stages("v2_playbook_on_no_hosts_matched")
    v2_playbook_on_no_hosts_remaining = _unseen_in_stages("v2_playbook_on_no_hosts_remaining")
    v2_runner_item_on_failed = _unseen_in_stages("v2_runner_item_on_failed")
    v2_runner_item_on_skipped = _unseen_in_stages("v2_runner_item_on_skipped")
    v2_runner_retry = _unseen_in_stages("v2_runner_retry")
    v2_runner_on_async_poll = _unseen_in_stages("v2_runner_on_async_poll")
    v2_runner_on_async_ok = _unseen_in_stages("v2_runner_on_async_ok")
    v2_runner_on_async_failed = _unseen_in_stages("v2_runner_on_async_failed")

    def _keep_refreshing(self) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_REFRESHES)
            self._screen.refresh()

    def _count(self, result: Any) -> None:
        host = result.host.name
        self._screen.end_task(host)
        for warning in result.result.pop("warnings", ()):
            self._warnings.add(host, warning)
        self._handle_warnings(result.result)  # deprecations remain
        # A task for the whole fleet, or one that only sorts hosts, is no work on the host that runs it.
        if self._stage and not result.task.run_once and result.task.action != "ansible.builtin.group_by":
            self._stage.hosts.add(host)
            if result.is_changed() and not result.task.check_mode:
                self._stage.changed.add(host)

    def _note(self, result: Any) -> None:
        if result.task.action in ("debug", "ansible.builtin.debug") and "results" not in result.result:
            values = dict(result.result)
            self._clean_results(values, result.task.action)
            shown = values.get("msg") or self._dump_results(values)
            self._notes.add(result.host.name, redact(str(shown)))

    def _count_plans(self, stage: Stage) -> None:
        """The task's result is hidden from callbacks, since plans can hold passwords."""
        variables = self._play.get_variable_manager().get_vars(host=self._planner, include_hostvars=False)
        for name, verdict in by_host(variables.get("__torchyard_fleet", {})).items():
            if name not in self._failures:
                stage.statuses[name] = verdict["status"]

    def _show_what_the_summary_lacks(self, reasons: dict[str, str]) -> None:
        unexplained = {host for host, reason in reasons.items() if reason in (NO_RESULT, NO_REASON)}
        shown = unexplained | (self._lost - reasons.keys())
        # A handler of the site's can fail a host that the summary calls good. The end of the run tells those.
        untold = {host: text for host, text in self._failures.items() if host not in shown and host not in reasons}
        self._show_failures([host for host in self._failures if host in shown])
        self._failures.update(untold)

    def _show_failures(self, hosts: list[str]) -> None:
        self._screen.clear()
        failures = Remarks()
        for host in hosts:
            failures.add(host, redact(self._failures[host]))
        for text in failures.take():
            self._display.display("\n".join(["", *self._layout.paragraph(text, rest="  ")]), constants.COLOR_ERROR)
        self._failures.clear()
        self._lost.clear()

    def _show_remarks(self) -> None:
        self._screen.clear()
        for text in self._notes.take():
            show("\n".join(self._layout.paragraph(text, "  ", "    ")))
        for text in self._warnings.take():
            self._display.warning(text)

    def _end_stage(self) -> None:
        self._screen.clear()
        if self._stage and self._stage.title == "Plan" and self._planner:
            self._count_plans(self._stage)
        if self._stage and self._stage.title != "Report":
            for line in self._stage.lines(time.monotonic(), self._layout):
                is_good = not set(SHORT) & set(self._stage.statuses.values())
                self._display.display(line, None if is_good else constants.COLOR_ERROR)
        self._show_remarks()
        self._stage = None

    def _break_off(self) -> None:
        """After Ctrl-C there is no summary to say why hosts have failed so far."""
        self._end_stage()
        self._show_failures(list(self._failures))


def _title(task: Any) -> str:
    return str(task.name or task.action).rpartition(" | ")[2]


def _reason(result: Any) -> str:
    values = result.result
    message = values.get("msg") or values.get("reason") or values.get("censored") or "It failed."
    return str(failure({**values, "msg": message}, _title(result.task))["reason"])
