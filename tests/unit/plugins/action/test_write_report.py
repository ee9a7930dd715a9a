"""The action under a real ansible-playbook, on hosts that have no usable connection."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.action import write_report

PLAY = """
- hosts: all
  gather_facts: false
  tasks:
    - ansible.builtin.set_fact:
        __torchyard_settings: {settings: {report_dir: "{{ playbook_dir }}/out"}}
    - ansible.builtin.set_fact:
        __torchyard_outcome: {status: unreachable, reason: !unsafe "No route to {{ it }}."}
      when: inventory_hostname == 'b'
    - torchyard.gpu.write_report: {playbook: build, hosts: "{{ ansible_play_hosts_all }}"}
      run_once: true
      register: report
    - ansible.builtin.assert:
        that: [report is not changed, "report.short | list == ['a', 'b']", report.path is file]
"""


@pytest.fixture
def play(tmp_path):
    def run(*options):
        (tmp_path / "play.yml").write_text(PLAY)
        command = [sys.executable, "-m", "ansible.cli.playbook", "play.yml", "-i", "a,b", *options]
        command += ["-e", "ansible_ssh_executable=/bin/false"]
        environment = {**os.environ, "ANSIBLE_COLLECTIONS_PATH": str(Path(write_report.__file__).parents[5])}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, input="", capture_output=True, text=True, check=False
        )

    return run


def test_it_writes_in_check_mode_without_a_fleet(tmp_path, play):
    result = play("--check")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "torchyard build (check mode): 1 failed, 1 unreachable" in result.stdout
    assert json.loads((tmp_path / "out/report.json").read_text())["hosts"]["b"]["reason"] == "No route to {{ it }}."


def test_an_unusable_directory_is_named_and_the_table_still_printed(tmp_path, play):
    (tmp_path / "out").touch()
    result = play()
    assert result.returncode != 0
    assert "Set torchyard_report_dir" in result.stdout
    assert "1 failed, 1 unreachable" in result.stdout
