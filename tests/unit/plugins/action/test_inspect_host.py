"""The inspection tasks under ansible-playbook, on local hosts with stand-ins for ssh, sudo and Python."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[4]


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def inspect(base, hosts, *options):
    settings = {"prefix": f"{base}/prefix", "work_dir": f"{base}/work", "system_packages": False}
    settings.update(user=None, python=None, method="wheel")
    seen = "{{ [__torchyard_host | d(none), __torchyard_outcome | d(none), ansible_python_interpreter | d(none), "
    seen += "attempt | d(none)] | to_json }}"
    tasks = [
        {"import_tasks": str(REPOSITORY / "roles/torchyard/tasks/inspect.yml")},
        {
            "torchyard.gpu.try_become": None,
            "become": True,
            "when": "ansible_become_exe is defined",
            "register": "attempt",
        },
        {"debug": {"msg": "seen " + seen}},
    ]
    play = {"hosts": "all", "gather_facts": False, "vars": {"__torchyard_settings": {"settings": settings}}}
    (base / "play.json").write_text(json.dumps([{**play, "tasks": tasks}]))
    (base / "hosts.json").write_text(json.dumps({"all": {"hosts": hosts, "vars": {"ansible_connection": "local"}}}))
    environment = {
        "ANSIBLE_COLLECTIONS_PATH": str(REPOSITORY / "collections"),
        "ANSIBLE_STDOUT_CALLBACK": "default",
        "ANSIBLE_BECOME_ALLOW_SAME_USER": "true",
    }
    output = subprocess.check_output(
        [sys.executable, "-m", "ansible", "playbook", "-i", "hosts.json", "play.json", *options],
        cwd=base,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        text=True,
    )
    results = {}
    for name in hosts:
        message = json.JSONDecoder().raw_decode(output.rpartition(f"ok: [{name}] => ")[2])[0]["msg"]
        results[name] = dict(zip(("host", "outcome", "interpreter", "attempt"), json.loads(message[len("seen ") :])))
    return results


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    base = tmp_path_factory.mktemp("fleet")
    ssh = script(base / "ssh", "echo 'ssh: connect to host: Connection refused' >&2; exit 255")
    fickle = script(base / "python", 'if [ "$1" = -B ]; then echo usable:/python; else echo Boom >&2; exit 1; fi')
    sudo = script(base / "sudo", "echo 'sudo: a password is required' >&2; exit 1")
    hosts = {
        "configured": {"ansible_python_interpreter": sys.executable},
        "dead_python": {"ansible_python_interpreter": "/bin/false"},
        "crashing_python": {"ansible_python_interpreter": fickle},
        "down": {"ansible_connection": "ssh", "ansible_host": "127.0.0.1", "ansible_ssh_executable": ssh},
        "no_sudo": {"ansible_become_exe": sudo},
    }
    return inspect(base, hosts, "--check")


def test_the_configured_interpreter_stays(fleet):
    seen = fleet["configured"]
    assert (seen["host"]["complete"], seen["outcome"], seen["interpreter"]) == (True, None, sys.executable)


def test_a_dead_interpreter_is_replaced(fleet):
    assert fleet["dead_python"]["host"]["complete"]
    assert "python" in Path(fleet["dead_python"]["interpreter"]).name


@pytest.mark.parametrize(
    ("name", "status", "cause"), [("down", "unreachable", "Connection refused"), ("crashing_python", "failed", "Boom")]
)
def test_a_bad_host_gets_an_outcome(fleet, name, status, cause):
    assert (fleet[name]["host"], fleet[name]["outcome"]["status"]) == (None, status)
    assert cause in fleet[name]["outcome"]["reason"]


def test_a_refusing_sudo_does_not_fail_the_play(fleet):
    assert fleet["no_sudo"]["attempt"]["root"] is False
    assert "password" in fleet["no_sudo"]["attempt"]["reason"]


def test_a_dead_interpreter_on_the_command_line_cannot_be_replaced(tmp_path):
    outcome = inspect(tmp_path, {"a": {}}, "-e", "ansible_python_interpreter=/bin/false")["a"]["outcome"]
    assert outcome["status"] == "refused"
    assert "/bin/false" in outcome["reason"]
