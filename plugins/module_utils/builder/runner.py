# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Carry a job out from start to end, and leave its outcome in the workspace."""

from __future__ import annotations

import errno
import fcntl
import os
import resource
import time
from contextlib import suppress
from pathlib import Path

from ..diagnosis import known
from ..files import delete_tree, sha256_of
from ..redact import redact
from ..stored import StoredError
from . import extensions
from .commands import Commands
from .compiling import Compilation
from .dependencies import Collector
from .host_config import isolated
from .model import BuildError, Job, Result, State
from .pruning import prune
from .python_env import BuildEnvironment
from .workspace import Workspace

# Kept until the end, to be given back for the last state. Random, as a file system may compress it.
_RESERVE_BYTES = 1 << 18


def run(job: Job, workspace: Workspace, login: dict[str, str]) -> None:
    scratch = workspace.directory / "tmp"
    # Nothing is inherited: a stray CFLAGS or USE_* would change the wheel without changing its key.
    env = {
        **login,
        "TMPDIR": str(scratch),
        "PYTHONUNBUFFERED": "1",
        "PIP_CACHE_DIR": str(workspace.root / "pip-cache"),
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_NO_INPUT": "1",
        **job["download_env"],
    }
    if job["offline"]:
        env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=Path(job["supplies"]).as_uri())
    commands = Commands(workspace, env, job["stall_minutes"])
    # CentOS 7 has no C.UTF-8, and Python 3.6 would then read sources as ASCII.
    commands.env["LANG"] = "C.UTF-8" if "c.utf" in commands.read(["locale", "-a"]).lower() else "en_US.UTF-8"
    state: State
    try:
        state = {"status": "done", "result": _run(job, workspace, commands, login, scratch)}
    except BuildError as error:
        state = {"status": "failed", "error": redact(str(error)), "diagnosis": error.diagnosis}
    except StoredError as error:
        state = {"status": "failed", "error": str(error)}
    except OSError as error:
        state = _host_fault(error, workspace)
    if state["status"] == "failed" and job["compilation"] and "extension" in job["compilation"]:
        state = extensions.reworded(state, job["compilation"]["extension"])
    # First, so that there is room for the state on a full disk.
    with suppress(OSError):  # the outcome matters more, and the next job deletes what stays
        delete_tree(scratch)
    workspace.save(state)


def _host_fault(error: OSError, workspace: Workspace) -> State:
    if error.errno not in (errno.ENOSPC, errno.EDQUOT):
        return {"status": "failed", "error": redact(f"{error}. Fix that on the builder, and run again to continue.")}
    diagnosis = known("disk_full", [f"{error.filename or workspace.root}: {error.strerror}"])
    return {"status": "failed", "error": f"{diagnosis['cause']} {diagnosis['fix']}", "diagnosis": diagnosis}


def _run(job: Job, workspace: Workspace, commands: Commands, login: dict[str, str], scratch: Path) -> Result:
    commands.phase("waiting for another build on this host")
    # One build at a time, since each takes all the memory. Commands inherit the lock, so that
    # compilers which outlive a killed runner keep the next one out of their tree.
    with (workspace.root / "jobs" / "builder.lock").open("a") as builder_lock:
        fcntl.flock(builder_lock, fcntl.LOCK_EX)
        commands.inherited_files = (builder_lock.fileno(),)
        started = time.monotonic()
        for directory in (scratch, workspace.output):
            delete_tree(directory)
            directory.mkdir(parents=True)
        (scratch / "reserve").write_bytes(os.urandom(_RESERVE_BYTES))
        # On CentOS 7, git comes from a software collection.
        path = ":".join([*(job["compilation"]["path"] if job["compilation"] else []), login["PATH"]])
        commands.env = isolated({**login, "PATH": path}, commands.env, job["mirrors"], scratch)
        for wheel in job["wheels"]:
            if sha256_of(workspace.path_of(wheel)) != wheel["sha256"]:
                raise BuildError(
                    f"{wheel['name']} does not have the checksum in its manifest. "
                    "Delete its entry from the wheelhouse, and run again."
                )

        commands.phase("setting up the build's Python")
        environment = BuildEnvironment(commands, job["python"])
        inputs = [workspace.path_of(wheel) for wheel in job["wheels"]]
        _prune(job, workspace, commands, [environment.path, Path(job["supplies"]), *(wheel.parent for wheel in inputs)])
        is_extension = "extension" in (job["compilation"] or ())
        environment.ensure(with_requirements=not is_extension)
        result = Result()
        if job["compilation"]:
            if is_extension:
                extensions.furnish(commands, environment, job, inputs)
            elif not job["python"]["keep"]:
                environment.hold_only(inputs)
            result = Compilation(job, job["compilation"], commands, environment).run(workspace.output, scratch)
        if job["collection"]:
            collector = Collector(commands, environment, workspace.output)
            collector.collect(inputs, job["collection"], Path(job["supplies"]), job["offline"])
            if job["python"]["keep"] and (collected := list(workspace.output.glob("*.whl"))):
                environment.pip("install", "--no-deps", *map(str, collected))

        wheels = sorted(workspace.output.iterdir())
        result["files"] = [
            {"name": path.name, "sha256": sha256_of(path), "size": path.stat().st_size} for path in wheels
        ]
        result["seconds"] = round(time.monotonic() - started)
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        result["cpu_seconds"] = round(usage.ru_utime + usage.ru_stime)
        result["largest_process_mb"] = usage.ru_maxrss // 1024
        commands.note("done")
        return result


def _prune(job: Job, workspace: Workspace, commands: Commands, wanted: list[Path]) -> None:
    tree = [workspace.root / "trees" / job["compilation"]["source"]["tree"]] if job["compilation"] else []
    for path in prune(workspace.root, [workspace.output, *tree, *wanted], job["keep_days"]):
        commands.note(f"deleted {path}, which no build has used for {job['keep_days']:g} days")
