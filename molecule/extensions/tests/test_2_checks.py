"""A host that computes, and gets all from the controller, takes extensions into the release that it already has."""

import json
import re

from evidence import CURRENT, current, entries

CHECK = """
import site_ops, torch

def check_twice(device):
    expected = (torch.tensor(21.0, device=device) * 2).item()
    demand(site_ops.twice(21) == expected, f"twice 21 is {site_ops.twice(21)}")
"""
OWN = {"path": "/home/tester/site-ops", "module": "site_ops", "check": CHECK}
# A real source distribution with a compiled part, which is small and needs no torch.
FROM_INDEX = {"sdist": "simplejson", "version": "3.20.1", "module": "simplejson._speedups"}


def build(scenario, own):
    before = entries(scenario.wheelhouse)
    run = scenario.run(variables={"torchyard_extensions": {"own": own, "simplejson": FROM_INDEX}}, limit="cpu")
    added = (scenario.wheelhouse / key / "manifest.json" for key in set(entries(scenario.wheelhouse)) - set(before))
    return run.report["hosts"]["cpu"], sorted(json.loads(path.read_text())["inputs"]["project"] for path in added)


def test_the_first_build_of_one_host_reads_at_a_glance(first_build):
    assert re.search(r"\nBuild +1 host .*\n(.*\n)*  Compiled  torch in ", first_build.output)
    assert len(first_build.lines_besides_progress) <= 40


def test_adding_extensions_compiles_only_those(scenario):
    entry, compiled = build(scenario, OWN)
    assert (entry["status"], compiled) == ("verified", ["dependencies", "own", "simplejson"])
    assert "twice on cpu" in {check["name"] for check in entry["verification"]}
    script = "import simplejson._speedups, site_ops; print(site_ops.twice(21), simplejson.__version__)"
    assert scenario.host("cpu").check_output(f"{CURRENT}/bin/python -c %s", script) == "42.0 3.20.1"
    commits = json.loads((scenario.wheelhouse / "records.json").read_text())["commits"]
    assert re.fullmatch(r"3\.20\.1#sha256=[0-9a-f]{64}", commits["simplejson 3.20.1 on the index"])


def test_one_that_imports_but_computes_wrongly_fails_the_host(scenario):
    release = current(scenario.host("cpu"))
    entry, compiled = build(scenario, {**OWN, "env": {"OPS_FACTOR": "3"}})
    assert (entry["status"], compiled) == ("failed", ["dependencies", "own"])
    assert "twice 21 is 63.0" in entry["reason"]
    assert current(scenario.host("cpu")) == release
