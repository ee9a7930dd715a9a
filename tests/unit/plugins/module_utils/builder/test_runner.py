"""The runner, on a git project whose build is one script. Real compilers are the molecule scenarios' business."""

import getpass
import os
import signal
import subprocess
import sys
import time

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import console, detach, runner
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.sources import git_environment
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.workspace import Workspace

BUILD = """
import os, pathlib, sys, time, zipfile
build = pathlib.Path("build")
build.mkdir(exist_ok=True)
(build / "build.ninja").touch()
with open(build / "attempts", "a") as attempts:
    attempts.write(os.environ["MAX_JOBS"] + " ")
attempt = len((build / "attempts").read_text().split())
exec(os.environ.get("STEP", ""))
os.mkdir("dist")
with zipfile.ZipFile("dist/torch-1.0-py3-none-any.whl", "w") as wheel:
    wheel.writestr("torch-1.0.dist-info/METADATA", "Name: torch\\nVersion: 1.0\\n")
"""


def git(directory, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=directory, text=True).strip()


class Builder:
    def __init__(self, root):
        self.repo, self.work_dir = root / "it's a $(repo)", root / "work dir"
        self.repo.mkdir()
        (self.repo / "build.py").write_text(BUILD)
        git(self.repo, "init", "-q")
        git(self.repo, "add", ".")
        git(self.repo, "commit", "-qm", "one")
        self.tree = self.work_dir / "trees/cpu/torch"

    def job(self, step="", key="key", stall_minutes=1, **expect):
        python = {"interpreter": sys.executable, "version": "{}.{}".format(*sys.version_info), "inherit": True}
        compilation = {
            "source": {
                "repo": str(self.repo),
                "commit": git(self.repo, "rev-parse", "HEAD"),
                "path": None,
                "in_place": False,
                "patches": [],
                "tree": "cpu/torch",
            },
            "expect": {
                "version": "1.0",
                "backend": "cpu",
                "archs": [],
                "gpu_libraries": "*.so",
                "switches": [],
                **expect,
            },
            "prepare": [],
            "command": ["build.py"],
            "install": False,
            "tests": None,
            "env": {"CC": "cc", "CXX": "c++", "STEP": step},
            "path": [],
            "uses_cmake": True,
            "uses_hipcc": False,
            "shortcuts": [],
            "jobs": 4,
            "memory_per_job_mb": 1,
            "ccache_size": "1G",
            "toolkit_path": None,
        }
        return {
            "key": key,
            "work_dir": str(self.work_dir),
            "user": getpass.getuser(),
            "python": {
                **python,
                "path": str(self.work_dir / "envs/env"),
                "keep": False,
                "requirements": [],
                "constraints": [],
            },
            "wheels": [],
            "compilation": compilation,
            "collection": None,
            "supplies": str(self.work_dir / "supplies" / key),
            "offline": False,
            "mirrors": {},
            "download_env": {},
            "stall_minutes": stall_minutes,
            "keep_days": 30,
            "niceness": 0,
            "desktop": False,
        }

    def workspace(self, key="key"):
        return Workspace(str(self.work_dir), key)

    def run(self, *arguments, **options):
        job = self.job(*arguments, **options)
        workspace = self.workspace(job["key"])
        with workspace.lock():
            runner.run(job, workspace, {"PATH": os.environ["PATH"], "USER": "test", "HOME": str(self.work_dir)})
        return workspace.state()

    def attempts(self):
        return (self.tree / "build/attempts").read_text().split()

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not condition(state := self.workspace().state()):
            assert time.monotonic() < deadline, state
            time.sleep(0.05)
        return state


@pytest.fixture
def builder(tmp_path, monkeypatch):
    monkeypatch.setattr(console, "_SECONDS_BEFORE_RETRY", 0)
    return Builder(tmp_path)


def test_a_result_counts_only_while_its_wheel_is_whole(builder):
    (file,) = builder.run()["result"]["files"]
    assert builder.workspace().has_result()
    (builder.workspace().output / file["name"]).write_bytes(b"damaged")
    assert not builder.workspace().has_result()


def test_the_same_inputs_continue_and_other_inputs_start_clean(builder):
    step = "if attempt == 1: sys.exit(1)"
    assert builder.run(step)["status"] == "failed"
    assert builder.run(step)["status"] == "done"
    assert len(builder.attempts()) == 2
    builder.run(step, key="other")
    assert len(builder.attempts()) == 1


def test_a_lack_of_memory_halves_the_jobs_a_bounded_number_of_times(builder):
    state = builder.run("sys.exit('c++: fatal error: Killed signal terminated program cc1plus')")
    assert builder.attempts() == ["4", "2", "1", "1", "1"]
    assert state["diagnosis"]["kind"] == "compiler_oom_killed"


def test_a_backend_that_configure_switched_off_stops_the_build_there(builder):
    state = builder.run("print('--   USE_ROCM              : OFF'); time.sleep(600)", switches=["USE_ROCM"])
    assert "switched USE_ROCM off" in state["error"]
    # CMake has cached that ROCm is missing, so the next attempt must start clean.
    assert not builder.tree.with_name("torch.json").exists()


@pytest.mark.parametrize(
    ("expect", "words"),
    [
        ({"version": "2.0"}, "has version 1.0, not 2.0"),
        ({"backend": "rocm", "archs": ["gfx90a"]}, "no code for gfx90a"),
    ],
)
def test_a_wrong_wheel_is_not_offered(builder, expect, words):
    assert words in builder.run(**expect)["error"]
    assert list(builder.workspace().output.iterdir()) == []


def test_the_programs_of_a_lending_interpreter_are_found(builder):
    step = f"assert os.environ['PATH'].endswith({':' + os.path.dirname(sys.executable)!r})"
    assert builder.run(step)["status"] == "done"


def test_a_silent_step_is_ended(builder):
    builder.run()
    assert "Nothing was printed" in builder.run("time.sleep(600)", stall_minutes=0.05)["error"]


def test_the_log_holds_no_password(builder):
    state = builder.run("sys.exit('error: cannot open https://me:' + 'secret@example.org/x')")
    assert "https://***@example.org/x" in builder.workspace().log.read_text()
    assert "secret" not in builder.workspace().log.read_text() + str(state)


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, "failed"), (signal.SIGKILL, "interrupted")])
def test_a_detached_job_is_shared_and_continues_after_a_stop(builder, stop, status):
    job = builder.job("while attempt == 1: print('[3/9] Building'); time.sleep(0.1)")
    assert detach.start(job)
    state = builder.wait_for(lambda state: state.get("step") == 3)
    assert not detach.start(job)
    os.kill(state["pid"], stop)
    assert builder.wait_for(lambda state: state["status"] != "running")["status"] == status
    assert detach.start(job)
    assert builder.wait_for(lambda state: state["status"] != "running")["status"] == "done"
    assert len(builder.attempts()) == 2


@pytest.mark.parametrize(
    ("repo", "mirrors", "asked", "used"),
    [
        (
            "https://a.example.org/x",
            {"https://a.example.org/": "http://m/it's/"},
            "https://a.example.org/y",
            "http://m/it's/y",
        ),
        ("https://me:p=w@a.example.org/x", {}, "https://a.example.org/y", "https://me:p%3Dw@a.example.org/y"),
    ],
)
def test_git_itself_follows_mirrors_and_credentials(tmp_path, repo, mirrors, asked, used):
    env = {"PATH": os.environ["PATH"], **git_environment(repo, mirrors)}
    assert (
        subprocess.check_output(["git", "ls-remote", "--get-url", asked], env=env, cwd=tmp_path, text=True)
        == used + "\n"
    )
