"""mi1 moves to another ROCm and torch, through mirrors with a password, and back. The tests build on each other."""

import json

import pytest
from evidence import CURRENT, current, wheel_of
from lab import engine
from lab import scenario as lab

PASSWORD = "hunter2-secret"
VERSIONS = "import os, torch; print(torch.__version__, os.environ['ROCM_PATH'])"


def versions(host):
    return host.check_output("%s/bin/python -c %s", CURRENT, VERSIONS)


@pytest.fixture(scope="module")
def older():
    mirrors = {site: url.replace("://", f"://me:{PASSWORD}@") for site, url in lab.variables()["lab_mirrors"].items()}
    return {"torchyard_stack": "rocm7.0.2-torch2.8.0", "torchyard_mirrors": mirrors}


def test_a_release_can_be_verified_without_a_switch_and_no_password_shows(scenario, older):
    host = scenario.host("mi1")
    before = current(host)
    run = scenario.run(variables={**older, "torchyard_switch": False}, limit="mi1", options=["-vv", "--diff"])
    entry = run.report["hosts"]["mi1"]
    assert (entry["status"], entry["release"]["current"], current(host)) == ("built", False, before)
    assert host.check_output("%s -c %s", entry["release"]["python"], VERSIONS) == "2.8.0+rocm7.0.gfx90a /opt/rocm-7.0.2"
    assert PASSWORD not in run.output
    assert not [path for path in scenario.directory.glob("*/**/*.[jhl]*") if PASSWORD.encode() in path.read_bytes()]
    # The miniature itself writes down every variable that it is given.
    search = "sudo grep -rl --exclude=build_record.json %s /var/lib/torchyard /opt/torchyard"
    assert host.run(search, PASSWORD).stdout == ""


def test_a_rebuild_takes_its_hip_objects_from_the_cache(scenario, older):
    host = scenario.host("mi1")
    run = scenario.run(variables={**older, "torchyard_build_env": {"CCACHE_STATSLOG": "/tmp/cache.log"}}, limit="mi1")
    events = host.file("/tmp/cache.log").content_string.split("# ")
    for source in ("scale.hip", "area_kernel.hip"):
        (outcome,) = (event for event in events if event.split("\n")[0].endswith(source))
        assert "cache_hit" in outcome
    manifest = wheel_of(scenario.wheelhouse, run.report["hosts"]["mi1"], "torch").with_name("manifest.json")
    assert json.loads(manifest.read_text())["cache_misses"] == 0


def test_rollback_needs_no_network_and_no_wheelhouse_after_rocm_and_torch_changed(scenario, tmp_path):
    host = scenario.host("mi1")
    assert versions(host) == "2.8.0+rocm7.0.gfx90a /opt/rocm-7.0.2"
    nothing = {"torchyard_wheelhouse": tmp_path / "none", "torchyard_proxy": "127.0.0.1:1", "torchyard_mirrors": {}}
    before = engine.docker("diff", scenario.container("mi1")).count("/var/lib/torchyard")
    assert scenario.run("playbooks/rollback.yml", nothing, limit="mi1").statuses == {"mi1": "built"}
    assert versions(host) == "2.13.0+rocm7.2.gfx90a /opt/rocm-7.2.4"
    assert engine.docker("diff", scenario.container("mi1")).count("/var/lib/torchyard") == before


def test_verify_notices_a_rocm_that_was_upgraded_in_place(scenario):
    scenario.host("mi2").check_output("sudo sed -i s/7.2.4/7.2.5/ /opt/rocm-7.2.4/.info/version")
    run = scenario.run("playbooks/verify.yml", limit="mi1,mi2")
    assert run.statuses == {"mi1": "built", "mi2": "failed"}
    assert "now holds 7.2.5" in run.report["hosts"]["mi2"]["reason"]
    assert (run.changed("mi1"), run.changed("mi2")) == (0, 0)


def test_remove_leaves_the_packages_that_the_host_had_and_rocm_only_with_consent(scenario):
    host, listing = scenario.host("rx1"), "dpkg-query --show --showformat '${Package}\\n'"
    image = engine.docker("inspect", "--format", "{{.Image}}", scenario.container("rx1"))
    run = scenario.run("playbooks/remove.yml", limit="rx1")
    assert "replace_toolkit" in run.report["hosts"]["rx1"]["todo"][0]
    assert (host.file("/opt/rocm-7.2.4/bin/hipcc").exists, host.file("/opt/torchyard").exists) == (True, False)

    assert scenario.run("playbooks/remove.yml", {"torchyard_allow": ["replace_toolkit"]}, limit="rx1").status == 0
    assert host.check_output(listing) == engine.docker("run", "--rm", "--network=none", image, "sh", "-c", listing)
    assert host.check_output("sudo find /etc /opt /var/lib /usr/local -name '*torchyard*'") == ""
