"""The life of releases on `node`. The tests build on each other, and the last one removes all."""

import shutil

from evidence import CURRENT, current, entries, wheel_of

TEXT = 'it\'s "$(touch /tmp/injected)" \\ `id` é'
# Waits for the switch, and only then asks where imports and child processes come from.
LONG_JOB = """
import os, subprocess, sys, time
while not os.path.exists("/tmp/switched"):
    time.sleep(0.1)
import typing_extensions
child = subprocess.check_output([sys.executable, "-c", "import sys; print(sys.prefix)"], text=True)
print(typing_extensions.__file__, child)
"""


def test_a_damaged_wheel_is_not_installed(scenario, tmp_path):
    node, wheelhouse = scenario.host("node"), shutil.copytree(scenario.wheelhouse, tmp_path / "wheelhouse")
    release = current(node)
    with wheel_of(wheelhouse, scenario.report["hosts"]["node"], "torch").open("ab") as wheel:
        wheel.write(b"\0")
    run = scenario.run(variables={"torchyard_wheelhouse": wheelhouse, "deploy_env": {"TEXT": TEXT}}, limit="node")
    assert "does not have the checksum" in run.report["hosts"]["node"]["reason"]
    assert (run.status != 0, current(node)) == (True, release)


def test_the_next_run_finishes_that_release_and_running_jobs_keep_theirs(scenario):
    node, stock = scenario.host("node"), entries(scenario.wheelhouse)
    first = scenario.report["hosts"]["node"]["release"]["path"]
    node.check_output("setsid -f %s -c %s > /tmp/job.out 2>&1", f"{CURRENT}/bin/python", LONG_JOB)
    run = scenario.run(variables={"deploy_env": {"TEXT": TEXT}}, limit="node")
    assert (run.status, entries(scenario.wheelhouse)) == (0, stock)
    assert node.file(CURRENT).linked_to == run.report["hosts"]["node"]["release"]["path"] != first

    node.check_output("touch /tmp/switched; timeout 60 sh -c 'until test -s /tmp/job.out; do sleep 0.1; done'")
    late_import, child = node.check_output("cat /tmp/job.out").split()
    assert late_import.startswith(first + "/")
    assert child == first


def test_a_setting_stays_text(scenario):
    node = scenario.host("node")
    assert node.check_output("sh -c %s", f". {CURRENT}/bin/activate; printenv TEXT") == TEXT
    assert node.check_output("%s -c %s", f"{CURRENT}/bin/python", "import os; print(os.environ['TEXT'])") == TEXT
    assert not node.file("/tmp/injected").exists


def test_rollback_needs_no_wheelhouse(scenario, tmp_path):
    run = scenario.run("playbooks/rollback.yml", {"torchyard_wheelhouse": tmp_path / "none"}, limit="node")
    assert (run.status, run.report["hosts"]["node"]["status"]) == (0, "verified")
    assert scenario.host("node").file(CURRENT).linked_to == scenario.report["hosts"]["node"]["release"]["path"]


def test_verify_tells_a_damaged_release_from_a_good_one(scenario):
    scenario.host("node").check_output(f"truncate -s 9 {CURRENT}/lib/python3*/site-packages/torch/lib/libtorch_cpu.so")
    run = scenario.run("playbooks/verify.yml")
    assert run.status != 0
    assert run.report["hosts"]["builder"]["status"] == "verified"
    assert run.report["hosts"]["builder"]["plan"]["torch"] == "2.6.0"
    assert "libtorch_cpu.so" in run.report["hosts"]["node"]["reason"]


def test_cancel_changes_nothing_where_nothing_builds(scenario):
    run = scenario.run("playbooks/cancel.yml", limit="builder")
    assert (run.status, run.changed("builder")) == (0, 0)


def test_remove_takes_only_what_the_collection_made(scenario):
    builder = scenario.host("builder")
    builder.check_output("sudo mkdir /opt/torchyard/releases/mine /var/lib/torchyard/mine")
    assert scenario.run("playbooks/remove.yml", limit="builder").status == 0
    assert builder.check_output("cd /opt/torchyard && find . -mindepth 1").split() == ["./releases", "./releases/mine"]
    assert builder.file("/var/lib/torchyard").listdir() == ["mine"]
    assert (builder.exists("g++"), builder.package("python3-torch").is_installed) == (False, True)
