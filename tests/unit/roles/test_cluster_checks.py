"""A site's own check, and both sides of the fabric's check on loopback. A stand-in plays torch's part."""

import importlib
import json
import os
import socket
import subprocess
import sys
import time

import pytest
from manual import ROOT

SCRIPTS = ROOT / "roles/deploy/files"
# The program, with this host's all-reduce replaced by the first argument.
SIDE = """
import fabric, os, sys, time
def fail(): raise RuntimeError("no GPU")
fabric.reduce = lambda *arguments: eval(sys.argv[1])
fabric.main()
"""


@pytest.fixture
def check_own(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    return importlib.import_module("cluster_checks").check_own


def test_a_sites_check_gives_its_last_line(check_own):
    assert check_own("my test.py", b"# coding: latin-1\nprint('first')\nprint(ord('\xe9'))") == "233"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (b"\nassert 1 > 2, 'wrong'", "status 1 at line 2: AssertionError: wrong"),
        (b"raise SystemExit(3)", "status 3: it printed nothing"),
        (b"import os\nprint('step 7')\nos.kill(os.getpid(), 9)", "killed by signal 9: step 7"),
    ],
)
def test_a_sites_check_fails_in_every_way_that_a_program_can(check_own, source, said):
    with pytest.raises(Exception, match=said):
        check_own("own.py", source)


def test_a_sites_check_does_not_stand_in_for_the_package_that_it_is_named_after(check_own):
    with pytest.raises(Exception, match="No module named 'our_ops'"):
        check_own("our_ops.py", b"import our_ops")


def step(name, host, reduce="9.5", interface="lo", **more):
    request = {"step": name, "name": host, "backend": "gloo", "token": "t", "seconds": 60, "patience": 60, **more}
    env = {**os.environ, "GLOO_SOCKET_IFNAME": interface, "PYTHONPATH": str(SCRIPTS)}
    said = subprocess.check_output([sys.executable, "-Bc", SIDE, reduce], input=json.dumps(request), env=env, text=True)
    return json.loads(said.partition("torchyard-fabric ")[2])


@pytest.mark.parametrize(
    ("listener", "caller", "seconds", "answer"),
    [
        ("9.5", "9.5", 60, {"gigabits": 9.5}),
        ("fail()", "time.sleep(60)", 60, {"error": "on a, RuntimeError: no GPU"}),
        ("9.5", "fail()", 60, {"error": "on b, RuntimeError: no GPU"}),
        ("os._exit(1)", "9.5", 60, {"error": "on a, Python crashed during the all-reduce"}),
        ("time.sleep(60)", "9.5", 0.5, {"error": "the all-reduce hung for 0.5 seconds"}),
    ],
)
def test_the_caller_learns_what_became_of_both_sides_and_can_call_again(listener, caller, seconds, answer):
    waiting = step("listen", "a", listener, seconds=seconds)
    answers = [step("call", "b", caller, listener=waiting, seconds=seconds) for _again in range(2)]
    step("stop", "a", listener=waiting)
    assert answers == [answer, answer]


def test_a_listener_serves_only_its_run_and_outlives_other_traffic():
    waiting = step("listen", "a")
    with socket.create_connection((waiting["address"], waiting["port"])) as stranger:
        stranger.sendall(b"\xff not JSON\n")
    assert "the connection was closed" in step("call", "b", listener=waiting, token="other")["error"]
    assert step("call", "b", listener=waiting) == {"gigabits": 9.5}
    step("stop", "a", listener=waiting)


def test_a_listener_that_nobody_stops_goes_away():
    waiting, deadline = step("listen", "a", patience=0), time.monotonic() + 60
    while os.path.exists(waiting["file"]):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_an_interface_that_is_not_there_is_named():
    assert "no interface absent0" in step("listen", "a", interface="absent0")["error"]
