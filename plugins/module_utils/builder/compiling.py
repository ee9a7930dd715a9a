# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The one path from a commit to a checked wheel, for torch and torchvision alike."""

from __future__ import annotations

import shutil
from pathlib import Path

from ..files import digest, read_json, write_json
from ..host.resources import usable_cpus, usable_memory_mb
from . import ccache, sources, wheel_check
from .console import Console
from .linked_packages import linked_packages
from .model import BuildError, CompileSpec, Job, Result
from .python_env import BuildEnvironment

_MEMORY_KEPT_FREE_MB = 1024


def jobs_that_fit(cpus: int, memory_mb: int, memory_per_job_mb: int) -> int:
    return max(1, min(cpus, (memory_mb - _MEMORY_KEPT_FREE_MB) // memory_per_job_mb))


class Compilation:
    def __init__(self, job: Job, spec: CompileSpec, console: Console, environment: BuildEnvironment) -> None:
        self._job, self._spec, self._source, self._expect = job, spec, spec["source"], spec["expect"]
        self._console, self._environment = console, environment
        self._work_dir = Path(job["work_dir"])
        # One tree serves every key in turn, because ccache hits on precompiled headers only at the same path.
        self._tree = self._work_dir / "trees" / self._source["tree"]
        self._stamp = self._tree.with_name(self._tree.name + ".json")

    def run(self, output: Path, scratch: Path) -> Result:
        self._set_variables()
        self._prepare_tree()
        hits_before, misses_before = ccache.counters(self._console)
        wheel = self._compile()
        hits, misses = ccache.counters(self._console)

        self._console.phase("checking the wheel")
        libraries = wheel_check.unpack_libraries(wheel, scratch)
        result: Result = {
            "archs": wheel_check.check(wheel, scratch, self._expect),
            "gpu_libraries": self._expect["gpu_libraries"],
            "system_packages": linked_packages(self._console, libraries, self._spec["toolkit_path"]),
            "tools": self._tools(),
            "cache_hits": hits - hits_before,
            "cache_misses": misses - misses_before,
        }
        shutil.move(str(wheel), output / wheel.name)
        return result

    def _set_variables(self) -> None:
        env, spec, python = self._console.env, self._spec, self._environment.spec
        # A lent ninja satisfies pip, but its program lies beside the base interpreter. Without it
        # torchvision quietly compiles one file at a time.
        lent = [str(Path(python["interpreter"]).parent)] if python["inherit"] else []
        env["PATH"] = ":".join([str(self._environment.path / "bin"), *spec["path"], env["PATH"], *lent])
        env["MAX_JOBS"] = str(
            spec["jobs"] or jobs_that_fit(usable_cpus(), usable_memory_mb(), spec["memory_per_job_mb"])
        )
        env.update(sources.git_environment(self._source["repo"], self._job["mirrors"]))
        cache = ccache.environment(spec, env, self._work_dir)
        env.update({**cache, **spec["env"]})
        env.update({name: cache[name] for name in ("CC", "CXX") if name in cache})
        # Without it CMake misses an MKL that was installed into the environment.
        env["CMAKE_PREFIX_PATH"] = ":".join(filter(None, [str(self._environment.path), env.get("CMAKE_PREFIX_PATH")]))

    def _prepare_tree(self) -> None:
        """Keep the tree only if it was made for exactly these inputs: CMake ignores variables that change later."""
        variables = {name: value for name, value in self._spec["env"].items() if name != "MAX_JOBS"}
        inputs = digest([self._job["key"], variables, self._spec["path"], self._environment.spec])
        if read_json(self._stamp) == inputs and self._tree.is_dir():
            self._console.note("continuing in the existing tree")
            return
        self._stamp.unlink(missing_ok=True)
        self._console.phase("fetching the source")
        sources.check_out(self._console, self._source, self._tree)
        for arguments in self._spec["prepare"]:
            self._console.phase("preparing the source")
            self._console.run([self._environment.python, *arguments], cwd=self._tree)
        write_json(self._stamp, inputs)

    def _compile(self) -> Path:
        self._console.phase(f"compiling with {self._console.env['MAX_JOBS']} jobs")
        shutil.rmtree(self._tree / "dist", ignore_errors=True)
        try:
            command = [self._environment.python, *self._spec["command"]]
            self._console.run(command, cwd=self._tree, watch=self._watch)
        except BuildError:
            # A configure that failed has cached what it did not find, and would not look again.
            if self._spec["uses_cmake"] and not (self._tree / "build" / "build.ninja").exists():
                self._stamp.unlink(missing_ok=True)
            raise
        wheels = list(self._tree.glob("dist/*.whl"))
        if len(wheels) != 1:
            raise BuildError(
                f"The build left {len(wheels)} wheels in {self._tree}/dist, not one. Check the source setting."
            )
        return wheels[0]

    def _watch(self, line: str) -> None:
        try:
            wheel_check.watch_configure(self._expect, line)
        except BuildError:
            self._stamp.unlink(missing_ok=True)
            raise

    def _tools(self) -> dict[str, str]:
        commands = {"python": self._environment.python, "compiler": self._spec["env"]["CXX"]}
        tools = {name: self._console.read([path, "--version"]).partition("\n")[0] for name, path in commands.items()}
        packages = self._environment.installed()
        return {
            **tools,
            **{name: packages[name] for name in ("cmake", "ninja", "setuptools", "numpy") if name in packages},
        }
