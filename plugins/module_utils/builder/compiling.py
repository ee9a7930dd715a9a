# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The one path from a commit to a checked wheel, for every project alike."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from ..files import write_json
from ..resources import free_memory_mb, usable_cpus
from ..stored import read_replaceable
from . import (
    ccache,
    downloads,
    extensions,
    features,
    hip_clang,
    libraries,
    mpi,
    shared_cache,
    shortcuts,
    sources,
    wheel_check,
)
from .commands import Commands
from .dependencies import Collector
from .jobs import jobs_that_fit
from .linked_packages import linked_packages
from .model import BuildError, CollectionSpec, CompileSpec, Job, Result
from .python_env import BuildEnvironment
from .tree import OwnCheckout, Tree
from .workspace import Workspace

# A command that failed for one of these may well pass by itself, with or without a shortcut.
_HOST_FAULTS = ("compiler_oom_killed", "disk_full")


class Compilation:
    def __init__(self, job: Job, spec: CompileSpec, commands: Commands, environment: BuildEnvironment) -> None:
        self._job, self._spec, self._expect = job, spec, spec["expect"]
        self._commands, self._environment = commands, environment
        self._workspace = Workspace(job["work_dir"], job["key"])
        self._tree = (OwnCheckout if spec["source"]["in_place"] else Tree)(job, spec, commands, environment.python)
        self._given_up = self._workspace.directory / "shortcuts-given-up.json"
        self._shortcuts: list[str] = []
        self._supplied: list[str] = []
        self._refetched = False

    def run(self, output: Path, scratch: Path) -> Result:
        self._set_variables(scratch)
        self._supplied = libraries.supply(self._commands, self._environment, self._spec)
        hits_before, misses_before = ccache.counters(self._commands)
        self._build(scratch / "headers")
        hits, misses = ccache.counters(self._commands)
        result: Result = {
            "tools": self._tools(),
            "patch_names": [patch["name"] for patch in self._spec["source"]["patches"]],
            "shortcuts": [*self._shortcuts, *shortcuts.header_groups_made(scratch / "headers")],
            "cache_hits": hits - hits_before,
            "cache_misses": misses - misses_before,
            "continued": self._tree.continued,
            "disk_mb": self._disk_mb(),
        }
        if not self._tree.is_the_users and (submodules := sources.submodules_of(self._tree.path)) is not None:
            result["submodules"] = submodules
        if self._tree.makes_wheel:
            result.update(self._take_wheel(output, scratch / "unpacked"))
        return result

    def _take_wheel(self, output: Path, unpacked: Path) -> Result:
        self._commands.phase("checking the wheel")
        tree, tests = self._tree.path, self._spec["tests"]
        wheels = list(tree.glob("dist/*.whl"))
        if len(wheels) != 1:
            raise BuildError(f"The build left {len(wheels)} wheels in {tree}/dist, not one. Check the source setting.")
        binaries = wheel_check.unpack_libraries(wheels[0], unpacked)
        linked = linked_packages(self._commands, binaries, self._spec["toolkit_path"])
        expect, extension = self._expect, self._spec.get("extension")
        if extension:
            expect = wheel_check.expected_of_extension(wheels[0], unpacked, expect, extension)
            if self._expect["gpu_libraries"] and not expect["gpu_libraries"]:
                extensions.refuse_lost_kernels(self._spec, tree)
        result: Result = {
            "archs": wheel_check.check(wheels[0], unpacked, expect, exact=not extension),
            "gpu_libraries": expect["gpu_libraries"],
            "features": features.read(wheels[0], binaries, self._expect["backend"]),
            "system_packages": linked.system,
            "toolkit_packages": linked.toolkit,
        }
        wheel = shutil.move(str(wheels[0]), output / wheels[0].name)
        if tests and (tree / tests).is_dir():
            self._commands.run(["tar", "--create", "--gzip", f"--file={output / 'tests.tar.gz'}", tests], cwd=tree)
        if self._spec["install"]:
            self._install(Path(wheel), unpacked.with_name("required"))
        return result

    def _install(self, wheel: Path, required: Path) -> None:
        # The later call alone would keep an earlier build of the same version.
        self._environment.pip("install", "--force-reinstall", "--no-deps", str(wheel))
        if "extension" not in self._spec:
            self._environment.pip("install", str(wheel))
            return
        required.mkdir()
        wanted = CollectionSpec(official=[], index=None, files=[], extra=[], triton=self._spec["extension"]["triton"])
        Collector(self._commands, self._environment, required).collect([wheel], wanted, required, self._job["offline"])
        if wheels := list(required.iterdir()):
            self._environment.pip("install", "--no-deps", *map(str, wheels))

    def _set_variables(self, scratch: Path) -> None:
        env, spec, python, work_dir = self._commands.env, self._spec, self._environment.spec, self._workspace.root
        # An inherited ninja satisfies pip, but its program lies beside the base interpreter. Without it
        # torchvision quietly compiles one file at a time.
        inherited = [str(Path(python["interpreter"]).parent)] if python["inherit"] else []
        env["PATH"] = ":".join([str(self._environment.path / "bin"), *spec["path"], env["PATH"], *inherited])
        fitting = jobs_that_fit(usable_cpus(), free_memory_mb(), spec["memory_per_job_mb"], bool(self._job["desktop"]))
        env["MAX_JOBS"] = str(spec["jobs"] or fitting)
        env.update(sources.git_environment(spec["source"]["repo"], self._job["mirrors"]))
        env.update(downloads.environment(self._job["mirrors"], env, scratch))
        env.update({**shortcuts.HUGE_PAGES, **ccache.settings(spec, work_dir)})
        env.update({**ccache.record_unseen_options(spec["env"], work_dir), **spec["env"]})
        env.update({**shared_cache.variables(spec, self._commands), **spec["env"]})
        hip_programs = hip_clang.directory(env) if spec["uses_hipcc"] else None
        if hip_programs and spec["uses_cmake"]:
            env.update(hip_clang.for_cmake(hip_programs, env, self._workspace.directory / "hip-clang.cmake"))
        env.update(ccache.launchers(spec, env, work_dir, hip_programs))
        if "extension" in spec:
            env.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", env["MAX_JOBS"])  # for a setup.py that calls CMake
            env.update(extensions.launcher(spec, env, self._environment.python, scratch / "narrow_targets.py"))
        if "mpi" in spec:
            env.update(mpi.variables(spec["mpi"], self._environment.path))
        # Without it CMake misses an MKL that was installed into the environment.
        env["CMAKE_PREFIX_PATH"] = ":".join(filter(None, [str(self._environment.path), env.get("CMAKE_PREFIX_PATH")]))

    def _build(self, headers: Path) -> None:
        """Compile, and start over after each fault that can be fixed here. Each is fixed once."""
        plain = dict(self._commands.env)
        while True:
            self._commands.env = {**plain, "MAX_JOBS": self._commands.env["MAX_JOBS"]}
            self._take_shortcuts()
            if "precompiled_headers" in self._spec["shortcuts"]:
                self._commands.env.update(shortcuts.header_groups(self._commands, self._environment.python, headers))
            try:
                self._tree.prepare(self._inputs())
                self._compile()
                return
            except BuildError as error:
                if not self._mend(error):
                    raise

    def _take_shortcuts(self) -> None:
        given_up = read_replaceable(self._given_up, [str]) or []
        self._shortcuts = []
        for name in self._spec["shortcuts"]:
            if name not in given_up and (variables := shortcuts.SHORTCUTS[name].variables(self._commands)):
                self._commands.env.update(variables)
                self._shortcuts.append(name)

    def _inputs(self) -> object:
        variables = {name: value for name, value in self._spec["env"].items() if name != "MAX_JOBS"}
        spec = self._environment.spec
        # In a developer's environment, the job's key does not follow the source.
        commit = [self._spec["source"]["commit"]] if "extension" in self._spec else []
        return [self._job["key"], variables, self._spec["path"], spec, self._shortcuts, *self._supplied, *commit]

    def _mend(self, error: BuildError) -> bool:
        if not error.diagnosis or error.diagnosis["kind"] in _HOST_FAULTS:
            return False
        if error.diagnosis["kind"] in sources.BROKEN_SUBMODULE and not (self._refetched or self._tree.is_the_users):
            self._refetched = True
            self._tree.renew_submodules(error.diagnosis["evidence"])
            return True
        culprit = shortcuts.to_blame(self._commands, self._shortcuts, self._tree.path / "build")
        if culprit:
            self._commands.note(f"starting over without the shortcut {culprit}, which does not work with this source")
            write_json(self._given_up, [*(read_replaceable(self._given_up, [str]) or []), culprit])
        return bool(culprit)

    def _compile(self) -> None:
        tree = self._tree.path
        self._commands.phase("compiling")
        self._tree.clear_wheels()
        try:
            self._commands.run([self._environment.python, *self._spec["command"]], cwd=tree, watch=self._watch)
        except BuildError:
            # A configure that failed has cached what it did not find, and would not look again.
            if self._spec["uses_cmake"] and not (tree / "build" / "build.ninja").exists():
                self._tree.discard()
            raise

    def _watch(self, line: str) -> None:
        try:
            wheel_check.watch_configure(self._expect, self._spec["env"], line)
        except BuildError:
            self._tree.discard()
            raise

    def _disk_mb(self) -> int:
        listed = self._commands.read(["du", "-sm", str(self._tree.path), str(self._environment.path)])
        return sum(map(int, re.findall(r"^\d+(?=\t)", listed, re.MULTILINE)))

    def _tools(self) -> dict[str, str]:
        commands = {"python": self._environment.python, "compiler": self._spec["env"]["CXX"], "ccache": "ccache"}
        tools = {name: self._commands.read([path, "--version"]).partition("\n")[0] for name, path in commands.items()}
        packages = self._environment.installed()
        return {
            **tools,
            **{name: packages[name] for name in ("cmake", "ninja", "setuptools", "numpy") if name in packages},
        }
