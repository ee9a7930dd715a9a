# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Run a job's commands: log them, follow their progress, end them when they stall, and retry what is worth it."""

from __future__ import annotations

import os
import re
import select
import shlex
import signal
import subprocess
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import IO, Callable, Iterator, Mapping, Sequence

from ..diagnosis import Diagnosis, diagnose, known
from ..diagnosis.explanation import of_failure, worded
from ..redact import redact
from .host_config import for_git
from .jobs import memory_kills
from .model import BuildError, State
from .pace import Pace, Steps
from .workspace import Workspace

RETRIES = 2
_ERROR = re.compile(r":\d+: (?:fatal )?error: |CMake Error")
_NINJA_STEP = re.compile(r" *\[(\d+)/(\d+)\] ")  # pip indents what its build prints
_JOB_COUNTS = ("MAX_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL")
_LONGEST_LINE = 1 << 20
_SECONDS_BETWEEN_SAVES = 2
_SECONDS_BEFORE_RETRY = 5


class Commands:
    def __init__(self, workspace: Workspace, env: Mapping[str, str], stall_minutes: float) -> None:
        self.env = dict(env)
        self.inherited_files: tuple[int, ...] = ()
        self._workspace = workspace
        self._stall_minutes = stall_minutes
        self.last_output = workspace.directory / "last-command.log"
        self._state: State = {}
        self._saved_at = 0.0
        self._pace, self._steps = Pace(), Steps()

    def note(self, text: str) -> None:
        with self._workspace.log.open("a", encoding="utf-8") as log:
            log.write(f"### {time.strftime('%Y-%m-%d %H:%M:%S')} {redact(text)}\n")

    def phase(self, name: str) -> None:
        self.note(name)
        self._pace, self._steps = Pace(), Steps()
        self._state = {"status": "running", "pid": os.getpid(), "phase": name}
        self._workspace.save(self._state)

    def read(self, argv: Sequence[str], env: Mapping[str, str] | None = None) -> str:
        """Return what a query prints; nothing if the tool is absent."""
        try:
            env = {**self._env_for(argv), **(env or {})}
            return subprocess.run(argv, env=env, capture_output=True, text=True, errors="replace", check=False).stdout
        except OSError:
            return ""

    def run(self, argv: Sequence[str], cwd: Path | None = None, watch: Callable[[str], None] | None = None) -> None:
        """Run a command, again if it failed for a passing reason. `watch` sees each line and may raise."""
        retries = 0
        while True:
            kills = memory_kills()
            status = self._run_once(argv, cwd, watch)
            if status == 0:
                return
            diagnosis = self._diagnose(killed_for_memory=memory_kills() > kills)
            jobs = int(self.env.get("MAX_JOBS", 1))
            if diagnosis["kind"] == "compiler_oom_killed" and jobs > 1:
                self.env.update({name: str(jobs // 2) for name in _JOB_COUNTS if name in self.env})
            elif diagnosis["transient"] and retries < RETRIES:
                retries += 1
            else:
                break
            self.note(f"trying again after {diagnosis['kind']}")
            time.sleep(_SECONDS_BEFORE_RETRY * retries)
        diagnosis = of_failure(diagnosis, self.last_lines())
        ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        program = argv[2] if tuple(argv[1:2]) == ("-m",) else Path(argv[0]).name
        raise BuildError(worded(f"{program} {ending}.", diagnosis, quoted=()), diagnosis)

    def succeeds(self, argv: Sequence[str], cwd: Path) -> bool:
        """Run a command once, for a caller that has another way."""
        return self._run_once(argv, cwd, None) == 0

    def last_lines(self) -> list[str]:
        with self.last_output.open(encoding="utf-8", errors="replace") as lines:
            return [line.rstrip() for line in deque(lines, maxlen=10)]

    def _env_for(self, argv: Sequence[str]) -> dict[str, str]:
        return for_git(self.env) if argv[0] == "git" else self.env

    def _diagnose(self, killed_for_memory: bool) -> Diagnosis:
        diagnosis = diagnose(str(self.last_output))
        unexplained = diagnosis["kind"] in ("none", "unknown") and not _ERROR.search("\n".join(diagnosis["evidence"]))
        return known("compiler_oom_killed", diagnosis["evidence"]) if killed_for_memory and unexplained else diagnosis

    def _run_once(self, argv: Sequence[str], cwd: Path | None, watch: Callable[[str], None] | None) -> int:
        self.note("$ " + shlex.join(argv))
        log = self._workspace.log.open("a", encoding="utf-8", buffering=1)
        with log, self.last_output.open("w", encoding="utf-8") as last_output, self._start(argv, cwd) as process:
            try:
                for line in self._lines(process.stdout):
                    log.write(line + "\n")
                    last_output.write(line + "\n")
                    self._count_step(line)
                    if watch:
                        watch(line)
            except BaseException:
                _end(process)
                raise
            return process.wait()

    def _start(self, argv: Sequence[str], cwd: Path | None) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                argv,
                cwd=cwd,
                env=self._env_for(argv),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                pass_fds=self.inherited_files,
            )
        except OSError as error:
            raise BuildError(
                f"{self.env['USER']} cannot run {argv[0]} ({error.strerror}). "
                "Install it, or let that user reach it; the roles toolchain and conda_env provide what a build needs."
            ) from error

    def _lines(self, stream: IO[bytes] | None) -> Iterator[str]:
        pending = b""
        while stream:
            if not select.select([stream], [], [], self._stall_minutes * 60)[0]:
                raise BuildError(
                    f"Nothing was printed for {self._stall_minutes:g} minutes, so the step was ended. "
                    "Run again to continue; raise source_build_stall_minutes if this host is just slow."
                )
            block = os.read(stream.fileno(), 1 << 16)
            *lines, pending = re.split(b"[\r\n]", pending + block)
            if not block or len(pending) > _LONGEST_LINE:
                lines, pending = [*lines, pending], b""
            yield from (redact(line.decode(errors="replace")) for line in lines if line)
            if not block:
                return

    def _count_step(self, line: str) -> None:
        match = _NINJA_STEP.match(line)
        if not match:
            return
        (step, steps), now = self._steps.counted(int(match.group(1)), int(match.group(2))), time.monotonic()
        if now - self._saved_at < _SECONDS_BETWEEN_SAVES:
            return
        self._state.update({"step": step, "steps": steps, "seconds_left": self._pace.seconds_left(step, steps, now)})
        self._state["jobs"] = int(self.env.get("MAX_JOBS", 0))
        self._workspace.save(self._state)
        self._saved_at = now


def _end(process: subprocess.Popen[bytes]) -> None:
    """End a command and its children; SIGTERM first, which ninja passes on to the compilers."""
    for stop in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        time.sleep(0.5)
