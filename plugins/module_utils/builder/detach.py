# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Start a job as a process that outlives the module, the connection and the controller."""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Sequence

from ..accounts import login_environment, switch_to
from ..redact import redact
from . import runner
from .jobs import has_desktop, step_back
from .model import BuildError, Job
from .workspace import Workspace

_STARTED, _TAKEN = "started", "taken"
_SECONDS_TO_END = 120
# The job comes on the standard input, since it can hold passwords. Ansible deletes the module's code when the module
# ends, which is after this has imported it and answered.
_RUNNER = """
import importlib, json, os, sys
sys.path[:], module, job = json.load(sys.stdin)
serve = importlib.import_module(module).serve
if os.fork() == 0:
    serve(job, os.dup(1))
"""


def start(job: Job, launcher: Sequence[str] = ()) -> bool:
    """Return True once the runner has claimed the job, or False if another runner has it."""
    collections = str(Path(__file__).parents[__name__.count(".")])
    started = subprocess.run(
        [*launcher, sys.executable, "-c", _RUNNER],
        input=json.dumps([[collections, *sys.path], __name__, job]),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        cwd="/",
        start_new_session=True,
        check=False,
    )
    if started.stdout not in (_STARTED, _TAKEN):
        cause = started.stdout or started.stderr.strip() or "its process died"
        raise BuildError(f"The build could not be started as {job['user']}: {redact(cause)}.")
    return started.stdout == _STARTED


def cancel(workspaces: Sequence[Workspace]) -> None:
    """End the runners. A runner's claim on its job shows that the process id in its state is still its own."""
    deadline = time.monotonic() + _SECONDS_TO_END
    told: set[int] = set()
    while running := [state for state in map(Workspace.state, workspaces) if state["status"] == "running"]:
        for pid in {state["pid"] for state in running if "pid" in state} - told:
            try:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGTERM)
            except PermissionError as error:
                raise BuildError(
                    f"Process {pid} belongs to another user. Connect as that user, or with sudo."
                ) from error
            told.add(pid)
        if time.monotonic() > deadline:
            raise BuildError(
                f"The build, process {running[0]['pid']}, does not end. Look at the host's disks."
                if "pid" in running[0]
                else (
                    f"A state.json in {workspaces[0].directory.parent} is damaged, and does not name the process of "
                    "its build. The build rewrites that file at its next step. Wait for that, and run again."
                )
            )
        time.sleep(0.1)


def serve(job: Job, answer: int) -> None:
    """Be the runner."""
    workspace = Workspace(job["work_dir"], job["key"])
    with os.fdopen(answer, "w", encoding="utf-8") as pipe:
        try:
            _let_go_of_the_session(keep=answer)
            login = login_environment(job["user"])
            inhibitor = _keep_awake()
            if job["desktop"] is None:
                job["desktop"] = has_desktop()
            # Before the switch, after which this process may no longer write to its own files in /proc.
            step_back(job["niceness"], bool(job["desktop"]))
            switch_to(job["user"])
            lock = workspace.lock()
            if lock:
                workspace.save({"status": "running", "pid": os.getpid(), "phase": "starting"})
        except (OSError, KeyError) as error:
            pipe.write(str(error))
            return
        pipe.write(_STARTED if lock else _TAKEN)
    if lock:
        signal.signal(signal.SIGTERM, _cancel)
        try:
            runner.run(job, workspace, login)
        except Exception:
            workspace.save({"status": "failed", "error": redact(f"The runner has a fault: {traceback.format_exc()}")})
            raise
    if inhibitor:
        inhibitor.communicate()


def _let_go_of_the_session(keep: int) -> None:
    """SSH and sudo wait until every process has closed their pipes."""
    null = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(null, standard)
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        if descriptor > 2 and descriptor != keep:
            with suppress(OSError):
                os.close(descriptor)


def _keep_awake() -> subprocess.Popen[bytes] | None:
    """Hold off suspend for as long as this process lives: `cat` ends when its input closes."""
    inhibit = shutil.which("systemd-inhibit")
    if not inhibit:
        return None
    argv = [inhibit, "--what=sleep:idle:handle-lid-switch", "--who=torchyard", "--why=Compiling PyTorch", "cat"]
    return subprocess.Popen(argv, stdin=subprocess.PIPE)


def _cancel(signal_number: int, frame: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not break into the tidying up
    raise BuildError("The build was cancelled, or ended by a shutdown or a logout. Run again to continue it.")
