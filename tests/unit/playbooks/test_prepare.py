"""Which builders a playbook prepares. Their hooks fail, so nothing is installed."""

import json

from manual import ROOT
from planning.playbooks import play

FAMILIES = {"deb": "apt", "rpm": "yum", "neither": None}


def test_each_playbook_takes_the_builders_of_its_family_and_the_stage_takes_any(tmp_path):
    (tmp_path / "before.json").write_text(json.dumps([{"name": "Drain", "fail": {"msg": "{{ playbook }}"}}]))
    (tmp_path / "after.json").write_text(json.dumps([{"name": "Resume", "fail": {"msg": "{{ torchyard_status }}"}}]))
    hosts = {name: {"torchyard_plan": {"builds": True, "os": {"family": family}}} for name, family in FAMILIES.items()}
    hooks = {name: str(tmp_path / f"{name}.json") for name in ("before", "after")}
    shared = {
        "ansible_connection": "local",
        "__torchyard_fleet": {
            "verdicts": [{"plan": None}, {"plan": {"builds": True, "collects": False}}],
            "verdict_of": {},
        },
        "__torchyard_playbook": "build",
        "__torchyard_settings": {"settings": hooks},
    }
    (tmp_path / "hosts.json").write_text(json.dumps({"gpu_hosts": {"hosts": hosts, "vars": shared}}))
    playbooks = ("prepare_apt", "prepare_yum", "stages/prepare", "stages/finish", "stages/report")
    imports = [{"import_playbook": f"{ROOT}/playbooks/{name}.yml", "vars": {"playbook": name}} for name in playbooks]
    (tmp_path / "all.json").write_text(json.dumps(imports))

    output = play(tmp_path / "all.json", "-i", tmp_path / "hosts.json")[1]
    assert (tmp_path / "reports").exists(), output
    report = json.loads((tmp_path / "reports/report.json").read_text())["hosts"]
    assert {name: (host["status"], host["stage"], host["reason"]) for name, host in report.items()} == {
        name: (
            "failed",
            "prepare",
            f"Drain: {playbook} torchyard_after failed, so the host may still be out of service. Resume: failed",
        )
        for name, playbook in zip(FAMILIES, playbooks)
    }
