"""Molecule's converge has built torchaudio. The tests follow each other."""

import pytest
from evidence import CURRENT, current, entries

HOSTS = ("builder", "node")
BOTH = {"torchyard_extensions": {"torchaudio": "{{ unoptimised }}", "torch_scatter": "{{ unoptimised }}"}}
USE = """
import torch, torch_scatter, torchaudio
print(torchaudio.__version__.partition("+")[0], torch_scatter.__version__)
print(torch_scatter.scatter_max(torch.tensor([1, 5, 3]), torch.tensor([0, 0, 1]))[0].tolist())
print(torchaudio.functional.forced_align(torch.eye(3).log_softmax(-1)[None], torch.tensor([[1, 2]]))[0].tolist())
"""
# Python runs it at its start. The release's own files stay whole, so only the recipes' checks can notice.
SPOIL = """
import torch_scatter, torchaudio
torch_scatter.segment_sum_coo = torch_scatter.segment_mean_coo
torchaudio.functional.lfilter = lambda signal, *coefficients, **options: signal
"""


def checks(report, name):
    return {check["name"]: check["ok"] for check in report["hosts"][name]["verification"]}


@pytest.mark.parametrize("name", HOSTS)
def test_torchaudio_is_verified_also_where_nothing_can_be_compiled(scenario, name):
    entry = scenario.report["hosts"][name]
    assert (entry["status"], list(entry["plan"]["extensions"])) == ("verified", ["torchaudio"])
    assert checks(scenario.report, name)["lfilter on cpu"]
    assert not scenario.host("node").exists("g++")


def test_adding_torch_scatter_compiles_only_that(scenario):
    before, releases = entries(scenario.wheelhouse), [current(scenario.host(name)) for name in HOSTS]
    run = scenario.run(variables=BOTH)
    assert run.statuses == dict.fromkeys(HOSTS, "verified")
    added = [scenario.wheelhouse / key for key in entries(scenario.wheelhouse) if key not in before]
    assert [wheel.name.partition("-")[0] for entry in added for wheel in entry.glob("torch*.whl")] == ["torch_scatter"]
    assert "torchaudio: compiling" not in run.output and "torch-scatter: compiling" in run.output
    for name, release in zip(HOSTS, releases, strict=True):
        assert checks(run.report, name)["scatter on cpu"] and current(scenario.host(name)) != release


@pytest.mark.parametrize("name", HOSTS)
def test_both_compute_on_each_host(scenario, name):
    said = scenario.host(name).check_output("%s/bin/python -c %s", CURRENT, USE)
    assert said.splitlines() == ["2.6.0 2.1.2", "[5, 3]", "[[0, 1, 2]]"]


def test_each_check_notices_a_wrong_result(scenario):
    node = scenario.host("node")
    node.check_output("mkdir -p ~/spoil && printf %%s %s > ~/spoil/sitecustomize.py", SPOIL)
    node.check_output("echo 'export PYTHONPATH=~/spoil' >> ~/.profile")
    run = scenario.run("playbooks/verify.yml", BOTH, limit="node")
    assert {name for name, ok in checks(run.report, "node").items() if not ok} == {"lfilter on cpu", "scatter on cpu"}
