"""A user with no sudo and no subordinate ids types what they always did, in the host's shell."""

import json

import pytest
from evidence import CURRENT, amd_targets, read, wheel_of

ENGINES = {"podman": "/usr/bin:/bin", "apptainer": "/opt/apptainer/bin:/usr/bin:/bin"}
TEXT = 'it\'s "$(id)", \\ `id`: é'
JOB = """
import json, os, sys, torch
open("made", "w").close()
print(json.dumps({
    "system": open("/etc/os-release").read(), "backend": bool(torch.version.hip), "given": sys.argv[1:],
    "input": sys.stdin.read(), "home": os.environ["HOME"], "here": os.getcwd(),
    "gpus": os.environ["HIP_VISIBLE_DEVICES"],
    "groups": open("/proc/self/cgroup").read(), "device": os.path.exists("/dev/kfd"),
    "engine": "apptainer" if "APPTAINER_CONTAINER" in os.environ else "podman",
}))
sys.exit(7)
"""
WAITS = "import signal, sys, time; signal.signal(15, lambda *_: sys.exit(42)); open('ready', 'w'); time.sleep(99)"


def as_student(node, engine, script, *arguments):
    command = "sudo -u student -H env LC_ALL=C.UTF-8 PATH=%s bash -c %s job" + " %s" * len(arguments)
    return node.run(command, ENGINES[engine], f"cd; {script}", *arguments)


def test_the_miniature_is_built_for_the_card_inside_the_other_system(scenario, node):
    entry = scenario.report["hosts"]["host"]
    assert (entry["status"], entry["plan"]["inside"]) == ("built", "ubuntu-18.04")
    assert amd_targets(read(wheel_of(scenario.wheelhouse, entry, "torch"), "libtorch_hip.so")) == {"gfx803"}
    assert node.run("ls -d /opt/rocm* /usr/bin/gcc* /etc/apt/sources.list.d/*").stdout == ""
    digest = node.check_output("sudo podman image inspect --format={{.Digest}} torchyard-lab/ubuntu-18.04")
    assert [check["name"] for check in entry["verification"] if digest in check["detail"]] == ["system"]


def test_nothing_is_privileged_and_no_program_of_the_system_is_setuid(node, system, container):
    (details,) = json.loads(node.check_output("sudo podman inspect %s", container))
    assert details["HostConfig"]["Privileged"] is False
    assert "CAP_SYS_ADMIN" not in details["EffectiveCaps"]
    assert node.check_output("sudo find %s -type f -perm /6000", system) == ""


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("python", [f"{CURRENT}/bin/python", f". {CURRENT}/bin/activate && python"])
def test_a_job_is_the_users_own_also_with_the_container_stopped(node, container, engine, python):
    node.check_output("sudo podman stop %s", container)
    script = f'mkdir -p "$1" && cd "$1" && rm -f made && echo typed | {{ {python} -c "$2" "$1"; }}'
    done = as_student(node, engine, f"export HIP_VISIBLE_DEVICES=0; {script}", TEXT, JOB)
    assert (done.rc, done.stderr) == (7, "")
    seen = json.loads(done.stdout)
    assert 'VERSION_ID="18.04"' in seen.pop("system")
    assert seen.pop("groups") == node.run("cat /proc/self/cgroup").stdout, "the job left its scheduler's limits"
    assert (seen.pop("home"), seen.pop("here")) == ("/home/student", f"/home/student/{TEXT}")
    assert seen == {"backend": True, "device": True, "engine": engine, "given": [TEXT], "input": "typed\n", "gpus": "0"}
    assert node.check_output("sudo stat -c %%U %s", f"/home/student/{TEXT}/made") == "student"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_signal_reaches_the_job(node, engine):
    script = f'rm -f ready; {CURRENT}/bin/python -c "$1" & until [ -e ready ] || ! kill -0 $!; do sleep 0.2; done'
    assert as_student(node, engine, f"{script}; kill $!; wait $!", WAITS).rc == 42


def test_pip_and_an_environment_of_ones_own_lead_inside_too(node):
    script = f'rm -rf own; {CURRENT}/bin/torchyard-venv own && own/bin/python -c "$1" && own/bin/pip --version'
    done = as_student(node, "podman", script, "import sys, torch; print('prefix', sys.prefix)")
    assert done.rc == 0, done.stderr
    assert "prefix /home/student/own\n" in done.stdout


def test_a_directory_of_the_hosts_system_is_refused_and_not_swapped_for_the_containers(node):
    done = as_student(node, "podman", f"cd /etc && {CURRENT}/bin/python -V")
    assert done.rc == 126
    assert "Work in another directory" in done.stderr


@pytest.mark.parametrize("engine", ENGINES)
def test_a_file_that_would_not_reach_the_host_cannot_be_saved(node, engine):
    program = "import multiprocessing, os; multiprocessing.Lock(); os.makedirs('/opt/results')"
    done = as_student(node, engine, f'{CURRENT}/bin/python -c "$1"', program)
    assert (done.rc, "'/opt/results'" in done.stderr) == (1, True), done.stderr
