"""The playbooks as they start from a clone, with nothing installed and no host contacted."""

import json

import pytest
from planning.playbooks import play


@pytest.fixture
def inventory(tmp_path):
    def write(text):
        (tmp_path / "hosts").write_text(text)
        return tmp_path / "hosts"

    return write


def report(tmp_path):
    return json.loads((tmp_path / "reports/report.json").read_text())["hosts"]


def test_the_shipped_inventory_names_no_machine(tmp_path):
    status, output = play("build.yml", "-i", "gpu_hosts", "-e", f"torchyard_report_dir={tmp_path}/reports")
    assert status != 0
    assert "No host is listed" in output
    assert "Inspect" not in output


def test_groups_without_gpu_hosts_stop_the_run(inventory):
    status, output = play("build.yml", "-i", inventory("[web]\nwww.example.org ansible_host=127.0.0.1 ansible_port=1"))
    assert status != 0
    assert "the groups web, but none named gpu_hosts" in output
    assert "Inspect" not in output


def test_an_inventory_without_groups_is_taken_whole(inventory, tmp_path):
    status, output = play("playbooks/plan.yml", "-i", inventory("new torchyard_os=rocky-9 torchyard_archs=gfx942"))
    assert (status, report(tmp_path)["new"]["plan"]["archs"]) == (0, ["gfx942"]), output


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("torchyard_os=rocky-9 torchyard_archs=gfx942", "only the plan playbook"),
        ("torchyard_arch=x", "torchyard_archs"),
    ],
)
def test_a_host_with_wrong_settings_is_refused_without_contact(inventory, tmp_path, settings, words):
    status, output = play("build.yml", "-i", inventory(f"new ansible_host=127.0.0.1 ansible_port=1 {settings}"))
    entry = report(tmp_path)["new"]
    assert (status != 0, entry["status"], entry["plan"]) == (True, "refused", None), output
    assert words in entry["reason"]
