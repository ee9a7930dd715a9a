# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What became of a host. The playbooks keep it in `__torchyard_outcome`."""

from __future__ import annotations

import re
from typing import Any, Literal, Mapping, TypedDict

from ...module_utils.diagnosis.explanation import diagnosis_in, explain
from ...module_utils.redact import redact
from ..root_need import sudo_remedy

_LINES_OF_OUTPUT = 6
SSH_FAREWELL = re.compile(r"^(?:Shared c|C)onnection to \S+ closed\.\s*$", re.MULTILINE)


class Outcome(TypedDict, total=False):
    status: Literal["failed", "unreachable", "refused", "skipped", "planned", "built", "verified"]
    reason: str | None
    stage: str  # where it failed
    todo: list[str]  # what is left for the operator
    diagnosis: dict[str, Any]
    log: str
    verification: list[dict[str, Any]]
    plan: dict[str, Any]  # the release's description, from the playbooks that make no plan
    release: dict[str, Any]
    container: dict[str, str]
    image: dict[str, str | None]  # its name, and its Apptainer file
    wheels: list[str]
    builds: list[dict[str, Any]]
    lines: dict[str, dict[str, Any]]  # each line's own outcome, where several were verified


def success(deployed: Outcome | None, todo: list[str]) -> Outcome:
    return {**(deployed or {"status": "planned"}), "todo": todo}


def failure(
    result: Mapping[str, Any],
    task: str,
    stage: str | None = None,
    answer: Mapping[str, Any] | None = None,
    todo: list[str] | None = None,
    earlier: Outcome | None = None,
) -> Outcome:
    cause = _cause(result, task)
    if stage is None:
        return cause
    if earlier is not None:
        warning = f"torchyard_{stage} failed, so the host may still be out of service."
        return {
            **earlier,
            "status": "unreachable" if earlier.get("status") == "unreachable" else "failed",
            "stage": earlier.get("stage", stage),
            "reason": " ".join(filter(None, [earlier.get("reason"), warning, cause["reason"]])),
        }
    if answer and answer.get("unreachable"):
        said = str(answer.get("msg", "")).strip()
        reason = f"The host was lost during {stage}: {said} Run again when it is back; finished work is kept."
        return {"status": "unreachable", "stage": stage, "todo": todo or [], "reason": reason}
    return {**cause, "status": "failed", "stage": stage, "todo": todo or []}


def _cause(result: Mapping[str, Any], task: str) -> Outcome:
    result = next(
        (item for item in result.get("results", ()) if isinstance(item, Mapping) and item.get("failed")), result
    )
    details: Outcome = {}
    for name in ("diagnosis", "log", "verification"):
        if result.get(name):
            details[name] = result[name]
    # A step can fail with nothing telling in its output, and "no action is needed" would then be untrue.
    if details.get("diagnosis", {}).get("kind") == "none":
        del details["diagnosis"]
    message = str(result.get("msg", "failed")).strip()
    title = task.rpartition(" | ")[2] or "A task with no name"
    # Where a module gave no answer, Ansible's message says only that, and the cause is in what it printed.
    crash = SSH_FAREWELL.sub("", f"{result.get('module_stdout') or ''}\n{result.get('module_stderr') or ''}").strip()
    if "module_stderr" in result and "deserialization failed" in message:
        said = " ".join(line.strip() for line in crash.splitlines()[-_LINES_OF_OUTPUT:]) or "It printed nothing."
        remedy = sudo_remedy(said) or "Fix that on the host, and run again; -vvv shows all that it printed."
        cause = f"Ansible's module ended with status {result.get('rc')} and no result: {said.rstrip('.')}."
        return {"reason": redact(f"{title}: {cause} {remedy}")}
    output = SSH_FAREWELL.sub("", f"{result.get('stdout') or ''}\n{result.get('stderr') or ''}").strip()
    if output and result.get("rc") and not details:
        message = explain(f"{title.rstrip('.')}: ended with status {result['rc']}.", output)
    diagnosis = diagnosis_in(redact(message))
    if diagnosis:
        return {"diagnosis": dict(diagnosis), **details, "reason": redact(message)}
    printed = str(result.get("stderr") or result.get("stdout") or "").strip().splitlines()[-_LINES_OF_OUTPUT:]
    if printed and printed[-1] not in message:
        message = " ".join([message, *(line.strip() for line in printed)])
    # The build and the verification name themselves; any other message needs its task for context.
    return {**details, "reason": redact(message if details else f"{title}: {message}")}
