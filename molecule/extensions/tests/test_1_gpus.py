"""An extension from a path and one from git, each of which pins C++17 and lists more targets than are planned."""

import json
import re

import pytest
from evidence import CURRENT, amd_targets, current, entries

PACKAGES = f"{CURRENT}/lib/python3.13/site-packages"
MODULES = ["site_ops", "lab_ops"]


def library(host, module):
    return host.check_output(f"ls {PACKAGES}/{module}/_C*.so")


@pytest.mark.parametrize("module", MODULES)
def test_a_card_of_8_6_gets_the_code_for_8_0_alone(scenario, module):
    host = scenario.host("cuda")
    listing = host.check_output("/usr/local/cuda-12.8/bin/cuobjdump --list-elf %s", library(host, module))
    assert set(re.findall(r"sm_\d+", listing)) == {"sm_80"}


@pytest.mark.parametrize("module", MODULES)
def test_the_amd_card_gets_its_own_code_alone(scenario, module):
    host = scenario.host("hip")
    assert amd_targets(host.file(library(host, module)).content) == {"gfx90a"}


@pytest.mark.parametrize(("name", "code"), [("cuda", "8.0"), ("hip", "gfx90a")])
def test_verification_reads_the_targets_back(scenario, name, code):
    entry = scenario.report["hosts"][name]
    checks = {check["name"]: check["detail"] for check in entry["verification"]}
    assert entry["status"] == "built"
    assert checks["from-path targets"] == checks["from-git targets"] == f"code for {code}"


@pytest.mark.parametrize("name", ["cuda", "hip"])
def test_the_release_holds_them_and_their_requirement_beside_its_own_torch(scenario, name):
    host = scenario.host(name)
    script = "import einops, lab_ops, site_ops, torch; print(site_ops.twice(21), lab_ops.twice(2), torch.__version__)"
    assert host.check_output(f"{CURRENT}/bin/python -c %s", script).startswith("42.0 4.0 2.14.1+")
    assert {"our-site-ops==0.3", "our-lab-ops==0.3"} <= set(
        host.file(f"{CURRENT}/constraints.txt").content_string.split()
    )
    assert "-std=c++17" in host.file("/home/tester/site-ops/setup.py").content_string


def test_a_second_run_changes_nothing(scenario):
    run = scenario.run(limit="cuda", callback="torchyard.gpu.stages")
    assert (run.statuses, "Compare  1 host" in run.output, "1 changed" in run.output) == (
        {"cuda": "built"},
        True,
        False,
    )
    assert "Compiled  nothing" in run.output
    assert len(run.output.splitlines()) <= 25


def test_ccache_serves_a_rebuild_and_a_wheel_without_the_cards_code_is_kept_out(scenario):
    host, before = scenario.host("cuda"), entries(scenario.wheelhouse)
    release, source = current(host), {"path": "/home/tester/site-ops", "module": "site_ops"}
    wanted = {
        "from-path": {**source, "env": {"UNUSED": "1"}},
        "too-new": {**source, "env": {"OPS_TARGETS": "90"}, "after": ["from-path"]},
    }
    run = scenario.run(variables={"torchyard_extensions": wanted}, limit="cuda")
    assert run.statuses == {"cuda": "failed"}
    assert "has no code for 8.6; it holds 9.0" in run.report["hosts"]["cuda"]["reason"]
    assert current(host) == release
    (added,) = set(entries(scenario.wheelhouse)) - set(before)
    manifest = json.loads((scenario.wheelhouse / added / "manifest.json").read_text())
    assert (manifest["inputs"]["project"], manifest["cache_hits"], manifest["cache_misses"]) == ("from-path", 2, 0)
