"""The playbook build, on local hosts with a signed wheelhouse each. The wheels are stand-ins."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.claims import Claims
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse
from manual import ROOT
from planning import building
from planning.hosts import host, plan
from planning.keys import make_key, trusting
from planning.playbooks import play
from planning.tampering import TAMPERINGS
from planning.wheels import wheel


def written(path, content):
    path.write_text(json.dumps(content, default=str))
    return path


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SSH_AUTH_SOCK", raising=False)
        yield tmp_path_factory.mktemp("signed")


@pytest.fixture(scope="module")
def variables(home):
    """Those of a site whose wheelhouse holds what this machine's plan needs."""
    wheels = [wheel(home, "torch", {}, "2.6.0+cpu"), wheel(home, "torchvision", {}, "0.21.0+cpu")]
    settings = {"backend": "cpu", "method": "prebuilt", "wheels": wheels, "python": sys.executable}
    settings.update(system_packages=False, prefix=home / "prefix", work_dir=home / "work")
    found = {f"torchyard_{name}": value for name, value in {**settings, **trusting(make_key(home / "key"))}.items()}
    found.update(ansible_connection="local", ansible_python_interpreter=sys.executable)
    keep = {"copy": {"content": "{{ torchyard_plan | to_json }}", "dest": home / "plan.json"}}
    plays = [
        {"import_playbook": ROOT / f"playbooks/stages/{stage}.yml", "vars": {"__torchyard_playbook": "build"}}
        for stage in ("inspect", "plan")
    ]
    playbook = written(home / "plan.yml", [*plays, {"hosts": "all", "gather_facts": False, "tasks": [keep]}])
    status, output = play(playbook, "-i", written(home / "one.json", {"gpu_hosts": {"hosts": {"one": found}}}))
    assert status == 0, output
    building.build(json.loads((home / "plan.json").read_text()))
    return found


def site(home, directory, variables, ways):
    stranger, hosts = make_key(directory / "strangers-key"), {}
    for way in ways:
        wheelhouse = shutil.copytree(home / "wheelhouse", directory / way)
        (manifest,) = wheelhouse.glob("*/manifest.json")
        if way in TAMPERINGS:
            TAMPERINGS[way][0](manifest.parent, stranger)
        hosts[way] = {"torchyard_wheelhouse": wheelhouse}
    return written(directory / "hosts.json", {"gpu_hosts": {"hosts": hosts, "vars": variables}})


def test_a_bad_entry_is_refused_before_the_first_change(home, variables, tmp_path):
    """The hook is the last thing before a change. It turns back the host that gets so far."""
    hook = written(tmp_path / "before.json", [{"set_fact": {"torchyard_skip": "It got to the hook."}}])
    ways = ["unsigned", "both", "moved", "stranger"]
    inventory = site(home, tmp_path, {**variables, "torchyard_before": hook}, [*ways, "sound"])
    status, output = play("playbooks/build.yml", "-i", inventory)
    hosts = json.loads((tmp_path / "reports/report.json").read_text())["hosts"]
    assert status == 2, output
    assert "It got to the hook." in hosts["sound"]["reason"]
    for way in ways:
        assert (hosts[way]["status"], TAMPERINGS[way][1] in hosts[way]["reason"]) == ("refused", True), hosts[way]
    assert not (home / "prefix").exists()
    assert not (home / "work").exists()


def test_the_role_deploy_alone_refuses_it_too(home, variables, tmp_path):
    playbook = written(
        tmp_path / "own.yml", [{"hosts": "all", "gather_facts": False, "roles": ["torchyard.gpu.deploy"]}]
    )
    status, output = play(playbook, "-i", site(home, tmp_path, variables, ["both"]))
    assert status == 2
    assert "does not match its signature" in output
    assert not (home / "prefix").exists()


def test_a_builders_steps_trust_nothing_that_is_not_signed(tmp_path, monkeypatch):
    """An altered commit is set right, an altered wheel meets no pip, and no compile starts that could not be signed."""
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    key, commit = make_key(tmp_path / "key"), "a" * 40
    planned = plan(host(), tmp_path, torch_version="2.6.0", torch_ref=commit, **trusting(key))
    building.build(planned)  # at another commit, which the records now give for this ref
    job = {
        "compilation": None,
        "collection": None,
        "wheels": Claims(Wheelhouse.of(planned["site"]), planned, {}).claim("vision")["wheels"],
    }
    Path(job["wheels"][0]["src"]).write_text("altered")
    key.unlink()
    tasks = [
        {"torchyard.gpu.fetch_supplies": {"job": job, "python": "/nonexistent"}, "register": "fetched"},
        {"torchyard.gpu.resolve_source": {"project": "torch"}, "register": "resolved"},
        {"copy": {"content": "{{ [fetched.error, resolved.commit] | to_json }}", "dest": tmp_path / "answers"}},
        {"torchyard.gpu.wheelhouse_claim": {"project": "torch"}},
    ]
    own = {"torchyard_plan": planned, "ansible_connection": "local", "ansible_python_interpreter": sys.executable}
    playbook = written(tmp_path / "own.yml", [{"hosts": "all", "gather_facts": False, "vars": own, "tasks": tasks}])
    status, output = play(playbook, "-i", "one,")
    assert (status, "ssh-keygen cannot sign" in output) == (2, True), output
    error, resolved = json.loads((tmp_path / "answers").read_text())
    assert ("does not have the checksum" in error, resolved) == (True, commit), error
