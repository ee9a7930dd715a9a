"""What the scripts share that lab/sampling.py runs on a host."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from statistics import mean

from module_utils.builder import header_launcher
from module_utils.builder.commands import Commands
from module_utils.builder.workspace import Workspace

REQUEST = json.loads(sys.argv[1])
# The launcher, stopped at the moment when it would compile.
_ONLY_MAKE = """
import os, sys
sys.path.append(os.path.dirname(__file__))
import header_launcher
header_launcher.Compile.run_with = os.execvp = lambda *arguments: sys.exit(1)
header_launcher.main(*sys.argv[1:])
"""


def cpu_seconds(command, directory, env):
    """Of a shell command and all that it starts."""
    process = subprocess.Popen(command, shell=True, cwd=directory, env={**os.environ, **env}, stdout=sys.stderr)
    process.returncode, usage = os.wait4(process.pid, 0)[1:]
    assert process.returncode == 0, command
    return usage.ru_utime + usage.ru_stime


def builders_commands(work_dir, env):
    workspace = Workspace(str(work_dir), "bench")
    (workspace.directory / "tmp").mkdir(parents=True, exist_ok=True)
    return Commands(workspace, {**os.environ, "USER": "tester", "TMPDIR": f"{workspace.directory}/tmp", **env}, 90)


def evenly(names, count):
    return [names[(2 * number + 1) * len(names) // (2 * count)] for number in range(count)]


def compile_commands(build):
    """By object, and with the dependency file that ninja asks for."""
    listed = (entry["command"] for entry in json.loads((build / "compile_commands.json").read_text()))
    output = re.compile(r" -o (\S+)")
    return {output.search(one)[1]: output.sub(r" -MD -MT \1 -MF \1.d -o \1", one) for one in listed}


class Groups:
    """Precompiles the groups of headers apart from the sample, which would otherwise pay for a whole build's."""

    def __init__(self, store, build, env):
        self._store, self._build, self._seconds = store, build, []
        launch, maker = (store / "launch").read_text(), store / "make"
        (store / "only_make.py").write_text(_ONLY_MAKE)
        maker.write_text(launch.replace("header_launcher.py", "only_make.py"))
        maker.chmod(0o755)
        self._env = {**env, "CCACHE_PREFIX": str(maker)}

    def make_for(self, command):
        before = set(self._store.glob("*/ready"))
        seconds = cpu_seconds(f"ccache {command} || true", self._build, self._env)
        if set(self._store.glob("*/ready")) != before:
            self._seconds.append(seconds)

    def in_a_whole_build(self, commands):
        """At most: every set of flags makes every group, or one for each of its files."""
        flags = Counter(one.partition(" -MD ")[0] for one in commands.values() if "aten/src -I" in one)
        most = sum(min(files, len(header_launcher.GROUPS)) for files in flags.values())
        return {"made": len(self._seconds), "most": most, "seconds": most * mean(self._seconds or [0])}
