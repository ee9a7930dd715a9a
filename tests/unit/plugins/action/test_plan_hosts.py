"""read_settings, plan_hosts and the role torchyard under a real ansible-playbook. Only this machine is inspected."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from ansible.parsing.vault import VaultLib, VaultSecret
from manual import ROOT
from planning.hosts import card, cuda, host

PLAN = """
- hosts: gpu_hosts
  gather_facts: false
  tasks:
    - torchyard.gpu.read_settings:
      register: __torchyard_settings
      no_log: true
    - ansible.builtin.set_fact:
        __torchyard_host: "{{ made_up.get(inventory_hostname[:2]) }}"
    - torchyard.gpu.plan_hosts: {hosts: "{{ ansible_play_hosts_all }}"}
      run_once: true
      register: fleet
      no_log: true
    - ansible.builtin.copy: {content: "{{ fleet.hosts | to_json }}", dest: "{{ playbook_dir }}/out.json"}
      run_once: true
      delegate_to: controller
"""
ALONE = """
- hosts: controller
  gather_facts: false
  tasks:
    - ansible.builtin.include_role: {name: torchyard.gpu.torchyard}
      vars: {__torchyard_for_role: "{{ item }}"}
      loop: [conda_env, cmake_patches]
    - ansible.builtin.copy: {content: "{{ torchyard_plan | to_json }}", dest: "{{ playbook_dir }}/out.json"}
    - ansible.builtin.include_role: {name: torchyard.gpu.torchyard}
      vars: {__torchyard_for_role: torchvision_build}
"""
V100 = host("ubuntu-22.04", "7.0", cuda=[cuda("12.8", "9.10.2")])
# For each example: its hosts by the first two letters of their names, and the stack or status that each must get.
INVENTORIES = {
    "recipe-a": {"mi": (host("ubuntu-22.04", "gfx90a"), "rocm7.0.2-torch2.8.0")},
    "recipe-b": {"rx": (host("centos-7", "gfx803"), "rocm3.3.0-torch1.6.0")},
    "recipe-c": {"rx": (host("ubuntu-22.04", "gfx1030"), "rocm5.4.0-torch2.0.1")},
    "recipe-d": {"rx": (host("ubuntu-18.04", "gfx803"), "rocm3.3.0-torch1.6.0")},
    "recipe-e": {"v1": (V100, "cuda12.8-torch2.8.0")},
    "laptop": {"lo": (host("ubuntu-24.04", card("gfx1032", "gfx1030")), "rocm7.2.4-torch2.13.0")},
    "rocky-9": {"mi": (host("rocky-9.6", "gfx942", problem="driver_not_loaded"), "rocm7.2.4-torch2.13.0")},
    "therock": {"st": (host("ubuntu-24.04", "gfx1151"), "rocm7.14.0-torch2.14.1")},
    "slurm": {"no": (host("rocky-9", "gfx942", prefix={"network": True}), "rocm7.2.4-torch2.13.0")},
    "mixed-fleet": {
        "mi": (host("rocky-9", "gfx942"), "rocm7.2.4-torch2.13.0"),
        "v0": (V100, "cuda12.8-torch2.8.0"),
        "lo": (host("rocky-9"), "skipped"),
    },
}


@pytest.fixture
def play(tmp_path):
    def run(playbook, *options, **variables):
        (tmp_path / "play.yml").write_text(playbook)
        (tmp_path / "vars.json").write_text(json.dumps({"made_up": {}, **variables}))
        (tmp_path / "controller").write_text(
            f"controller ansible_connection=local ansible_python_interpreter={sys.executable}"
        )
        command = [sys.executable, "-m", "ansible.cli.playbook", "-vv", "play.yml", *options, "-i", "controller"]
        command += ["-e", "@vars.json", "-e", "ansible_ssh_executable=/bin/false"]
        environment = {**os.environ, "ANSIBLE_COLLECTIONS_PATH": str(ROOT / "collections")}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, input="", capture_output=True, text=True, check=False
        )
        assert (tmp_path / "out.json").exists(), done.stdout + done.stderr
        return json.loads((tmp_path / "out.json").read_text()), done.stdout + done.stderr

    return run


def example(name):
    return next((ROOT / "inventories" / name).glob("hosts.*"))


def test_no_example_is_left_out():
    assert {path.parent.name for path in ROOT.glob("inventories/*/hosts.*")} - {"demo"} == set(INVENTORIES)


@pytest.mark.parametrize("name", INVENTORIES)
def test_an_example_inventory_is_planned(name, play, tmp_path):
    made_up = {start: machine for start, (machine, _stack) in INVENTORIES[name].items()}
    entries, _output = play(PLAN, "-i", example(name), made_up=made_up, torchyard_wheelhouse=str(tmp_path))
    outcomes = {
        (name[:2], found["plan"]["stack"] if found["plan"] else found["status"]) for name, found in entries.items()
    }
    assert outcomes == {(start, stack) for start, (_machine, stack) in INVENTORIES[name].items()}, entries


def test_an_ini_inventory_with_crlf_templates_and_a_vault(play, tmp_path):
    lines = [
        "[gpu_hosts]",
        'amd torchyard_archs="GFX90A;gfx942" torchyard_python_version=3.10 torchyard_torch_version="{{ wanted }}"',
        'nvidia torchyard_archs=7.0,8.0 torchyard_build_env=\'{"A": "b c"}\'',
        "unquoted torchyard_archs=70 torchyard_torch_version=2.10",
        'undefined torchyard_archs="{{ nowhere }}"',
        "[gpu_hosts:vars]",
        "wanted=v2.8.0",
        "unrelated={{ never_defined }}",
        "torchyard_os=ubuntu-22.04",
        "torchyard_update=no",
    ]
    (tmp_path / "site").mkdir()
    (tmp_path / "site/hosts").write_bytes("\r\n".join(lines).encode())
    (tmp_path / "password").write_text("open")
    vaulted = VaultLib().encrypt("http://ada:hunter2@proxy.example.org", VaultSecret(b"open")).decode()
    options = ["-i", "site/hosts", "--vault-password-file", "password"]
    entries, output = play(PLAN, *options, torchyard_proxy={"__ansible_vault": vaulted})

    amd, nvidia = entries["amd"]["plan"], entries["nvidia"]["plan"]
    assert (amd["archs"], amd["python"], amd["torch"]) == (["gfx90a", "gfx942"], "3.10", "2.8.0")
    assert (nvidia["archs"], nvidia["build"]["env"]) == (["7.0", "8.0"], {"A": "b c"})
    assert "Quote it" in entries["unquoted"]["reason"]
    assert "'nowhere' is undefined" in entries["undefined"]["reason"]
    assert Path(amd["site"]["wheelhouse"]) == tmp_path / "site/wheelhouse"
    assert amd["site"]["proxy"] == "http://ada:hunter2@proxy.example.org"
    assert "hunter2" not in output


def test_roles_alone_share_one_plan_and_meet_their_own_refusals(play, tmp_path):
    plan, output = play(
        ALONE,
        torchyard_backend="cpu",
        torchyard_archs="gfx90a",
        torchyard_system_packages=False,
        torchyard_prefix=str(tmp_path / "prefix"),
        torchyard_work_dir=str(tmp_path / "work"),
        torchyard_torch_version="2.8.0",
        torchyard_vision_version="0.20.0",
        torchyard_proxy="http://ada:hunter2@proxy.example.org",
    )
    assert (plan["builder"], plan["builds"], plan["site"]["prefix"]) == ("controller", True, str(tmp_path / "prefix"))
    assert output.count("inspect_host | Inspect the host]") == 1
    assert "torchyard_archs is ignored" in output
    assert "failed=1" in output and "goes with torchvision 0.23.0" in output
    assert "hunter2" not in output
