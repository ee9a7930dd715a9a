"""A job from start to end: retries, stops, and what is refused."""

import os
import signal
import subprocess
import sys

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import commands, detach
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.sources import git_environment
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.workspace import running_jobs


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


def test_a_result_says_what_disk_it_took_and_whether_it_is_of_a_whole_build(builder):
    step = "(build / 'large').write_bytes(os.urandom(40 << 20))"
    first, again = builder.run(step)["result"], builder.run(step)["result"]
    assert (first["continued"], again["continued"]) == (False, True)
    assert 40 < first["disk_mb"] < 80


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
    job = builder.job("while attempt == 1: print('  [3/9] Building, as pip indents it'); time.sleep(0.1)")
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


def test_a_compiler_that_the_kernel_killed_without_a_word_counts_as_short_of_memory(builder, monkeypatch):
    kills = iter(range(1000))
    monkeypatch.setattr(commands, "memory_kills", lambda: next(kills))
    assert builder.run("if attempt == 1: sys.exit('FAILED: a.o')")["status"] == "done"
    assert builder.attempts() == ["4", "2"]
    state = builder.run("sys.exit('a.cpp:3:1: error: no such member')", key="b")
    assert state["diagnosis"]["kind"] == "unknown"
    assert state["error"].startswith("a.cpp:3:1: error: no such member\n")


@pytest.mark.parametrize(
    ("env", "switch", "stops"),
    [
        ({"USE_OPENCV": "1"}, "USE_OPENCV", True),
        ({"BLAS": "MKL"}, "USE_MKL", True),
        ({"USE_OPENCV": "0"}, "USE_OPENCV", False),
        ({}, "USE_MKL", False),
    ],
)
def test_a_library_that_was_asked_for_must_stay_on(builder, env, switch, stops):
    builder.spec["env"] = env
    state = builder.run(f"print('--   {switch}   : OFF')")
    assert (f"switched {switch} off" in state.get("error", "")) == stops


def test_a_wheel_for_another_backend_is_not_offered(builder):
    builder.spec["env"] = {"VERSION_PY": "cuda: Optional[str] = None\nhip: Optional[str] = '6.4.1'\n"}
    assert "was built for rocm, not cpu" in builder.run()["error"]


def test_cancelling_ends_a_job_and_its_commands(builder):
    assert detach.start(builder.job("print(f'[{os.getpid()}/1] Building'); time.sleep(600)"))
    command = builder.wait_for(lambda state: state.get("step"))["step"]
    detach.cancel(running_jobs(str(builder.work_dir)))
    assert "cancelled" in builder.workspace().state()["error"]
    assert not os.path.exists(f"/proc/{command}")


def test_what_no_build_has_used_for_a_month_is_deleted(builder):
    builder.run()
    recent, old = (builder.work_dir / "trees" / backend / "torch" for backend in ("cuda", "rocm"))
    for tree in (recent, old):
        tree.mkdir(parents=True)
    for path in (old, builder.tree, builder.work_dir / "envs/env"):
        os.utime(path, (0, 0))
    builder.run()
    assert (recent.exists(), old.exists(), len(builder.attempts())) == (True, False, 2)


@pytest.mark.parametrize(("given", "seen"), [({}, "glibc.malloc.hugetlb=1:"), ({"GLIBC_TUNABLES": "mine"}, "mine")])
def test_the_build_asks_for_huge_pages_unless_the_user_has_tuned_glibc(builder, given, seen):
    builder.spec["env"] = given
    builder.run("(build / 'seen').write_text(os.environ['GLIBC_TUNABLES'])")
    assert (builder.tree / "build/seen").read_text().startswith(seen)
