import json

import pytest
import yaml
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner import baking
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.fleet import Inspected, plan_for_roles
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.revisions import newest_revisions
from manual import ROOT
from planning.building import NO_RECORDS
from planning.hosts import entry, host, plan, reading

OWN_PLACE = {"prefix": baking.PREFIX, "work_dir": baking.WORK_DIR}


def node(system="ubuntu-22.04", podman=True):
    return {**host(system, "gfx90a"), "podman": podman}


def images(hosts, home, **settings):
    inspected = {name: Inspected(reading(home, **{**OWN_PLACE, **settings}), one) for name, one in hosts.items()}
    return baking.plan_images(inspected, hosts)


@pytest.fixture
def built(tmp_path):
    """A site whose wheelhouse has the build for an MI210 on Ubuntu 22.04."""
    found = plan(node())
    keys = (found["key"], found["stock"])
    records = {
        "revisions": newest_revisions(),
        "builds": {key: {"torch": "t"} for key in keys},
        "built_with": dict.fromkeys(keys, newest_revisions()),
    }
    (tmp_path / "wheelhouse/t").mkdir(parents=True)
    (tmp_path / "wheelhouse/records.json").write_text(json.dumps({**NO_RECORDS, **records}))
    manifest = {"format": 1, "key": "t", "inputs": {"project": "dependencies"}, "files": []}
    (tmp_path / "wheelhouse/t/manifest.json").write_text(json.dumps(manifest))
    return tmp_path


def test_podman_is_installed_only_by_consent():
    bare = node("debian-13", podman=False)
    assert "add engine to torchyard_allow" in entry(bare, inside="ubuntu-22.04", force=True)["reason"]
    assert plan(bare, inside="ubuntu-22.04", allow="engine")["inside"] == "ubuntu-22.04"
    assert plan(node(podman=False), inside="auto")["inside"] is None


def test_a_system_without_apt_or_yum_is_told_the_package():
    arch = {**node(podman=False), "package_manager": None}
    assert "Install its package podman" in entry(arch, inside="ubuntu-22.04", allow="engine")["reason"]


@pytest.mark.parametrize(("apptainer", "status"), [(True, "planned"), (False, "refused")])
def test_the_check_fabric_needs_apptainer_in_a_container(apptainer, status):
    found = entry({**node(), "apptainer": apptainer}, inside="ubuntu-22.04", checks="fabric")
    assert (found["status"], "Install Apptainer" in (found["reason"] or "")) == (status, not apptainer)
    assert entry({**node(), "apptainer": apptainer}, checks="fabric")["status"] == "planned"


@pytest.mark.parametrize(("free_gb", "warned"), [(5, True), (50, False)])
def test_a_small_disk_for_the_other_system_is_named(free_gb, warned):
    small = {**node(), "systems_dir": {"path": "/var/lib/torchyard-inside", "free_mb": free_gb * 1024}}
    assert ("torchyard-inside has 5.0 GB" in json.dumps(entry(small, inside="ubuntu-22.04"))) is warned
    assert "GB of disk free" not in json.dumps(entry(small))


def test_a_role_alone_does_not_take_the_host_for_the_container():
    found = plan_for_roles("node", Inspected(reading(inside="ubuntu-22.04"), node("debian-13")), "rocm_repo")
    assert (found["status"], found["plan"]) == ("refused", None)


def test_one_host_with_podman_bakes_for_all_of_a_build(built):
    found = images({"a": node(podman=False), "b": node(), "c": node()}, built)
    assert {name: one["status"] for name, one in found.items()} == {"a": "skipped", "b": "planned", "c": "skipped"}
    assert (found["b"]["plan"]["inside"], found["b"]["plan"]["needs_compiler"]) == ("ubuntu-22.04", False)


def test_an_image_compiles_nothing(tmp_path):
    assert "Run the build playbook" in images({"a": node()}, tmp_path)["a"]["reason"]


@pytest.mark.parametrize("settings", [{"prefix": "/opt/torchyard"}, {"work_dir": "/home"}, {"update": True}])
def test_an_image_never_clears_away_a_directory_of_the_sites(built, settings):
    assert images({"a": node()}, built, **settings)["a"]["status"] == "refused"


def test_the_playbook_names_the_planners_places():
    variables = yaml.safe_load((ROOT / "playbooks/image.yml").read_text())[0]["vars"]
    assert {name: variables[f"torchyard_{name}"] for name in OWN_PLACE} == OWN_PLACE
