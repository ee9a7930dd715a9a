"""Two named lines and the plain one on one host. The tests go in order, and each leaves two lines byte for byte."""

import pytest

PREFIX = "/opt/torchyard"
NEXT = {"torchyard_release_name": "next"}
PLAIN = "current previous host.json releases modulefiles/pytorch/current"
STABLE = "named/2.8-stable modulefiles/pytorch/2.8-stable"


@pytest.fixture(scope="module")
def box(scenario):
    return scenario.host("box")


def files(box, names):
    """Hash the content, owner, mode, time and link target of all that is there under these names."""
    return box.check_output(f"cd {PREFIX} && tar --create --sort=name --ignore-failed-read {names} | sha256sum")


def step_of_next(box):
    return box.check_output(f"{PREFIX}/named/next/current/bin/python -c %s", "import os; print(os.environ['STEP'])")


@pytest.fixture
def run(scenario, box, stable):
    def run(playbook, variables, spared=f"{PLAIN} {STABLE}"):
        before = files(box, spared)
        done = scenario.run(f"playbooks/{playbook}.yml", variables, limit="box")
        assert (done.status, files(box, spared)) == (0, before)
        return done.report["hosts"]["box"]

    return run


def test_a_line_is_added_and_updated(run, box):
    for step in ("1", "2"):
        run("build", {**NEXT, "deploy_env": {"STEP": step}})
        assert step_of_next(box) == step


def test_verify_lists_every_line(run):
    lines = run("verify", {})["lines"]
    assert {name: line["status"] for name, line in lines.items()} == dict.fromkeys(
        ["current", "2.8-stable", "next"], "built"
    )


def test_it_is_rolled_back(run, box):
    run("rollback", NEXT)
    assert step_of_next(box) == "1"


def test_it_is_removed(run, box):
    run("remove", NEXT)
    assert box.check_output(f"find {PREFIX} -maxdepth 3 -name next") == ""


def test_a_named_line_outlasts_the_plain_one(run, box):
    assert "2.8-stable" in run("remove", {}, spared=STABLE)["reason"]
    assert not box.file(f"{PREFIX}/releases").exists
    load = (
        f"module use {PREFIX}/modulefiles && module load pytorch/2.8 && python -c 'import torch; print(torch.__file__)'"
    )
    assert box.check_output("bash -lc %s", load).startswith(f"{PREFIX}/named/2.8-stable/releases/")
