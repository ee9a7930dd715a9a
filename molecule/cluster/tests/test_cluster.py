"""The miniature is compiled. The all-reduces are real: those of Debian's torch, which it borrows, and of Open MPI."""

import json
import re

import pytest
from lab import networks
from lab.engine import docker

CURRENT = "/opt/torchyard/current"
NODES = ["node1", "node2", "node3"]


def check(report, node, name):
    (found,) = (one for one in report["hosts"][node]["verification"] if one["name"] == name)
    return found


def build_variables(host, release):
    return json.loads(host.check_output(f"cat {release}/lib/*/site-packages/torch/build_record.json"))["environment"]


def assert_no_listener_is_left(scenario):
    for host in map(scenario.host, NODES):
        assert host.check_output("find /tmp -name 'torchyard-fabric-*'") == ""
        assert host.run("grep -l 'torchyard-fabri[c]-' /proc/[0-9]*/cmdline").stdout == ""


def test_torch_is_built_with_open_mpi_and_two_ranks_agree_on_every_host(scenario):
    builder = scenario.host("node1")
    variables = build_variables(builder, CURRENT)
    assert variables["USE_MPI"] == "1"
    assert "Open MPI" in builder.check_output("%s/bin/mpicxx --showme:version", variables["MPI_HOME"])
    assert scenario.report["summary"] == {"verified": 3}
    for node in NODES:
        assert scenario.report["hosts"][node]["plan"]["mpi"] == "openmpi"
        assert check(scenario.report, node, "MPI")["detail"].startswith("two ranks under /usr/bin/mpiexec.openmpi")


def test_the_sites_check_ran_in_the_release_as_its_owner_before_the_switch(scenario):
    for node in NODES:
        host = scenario.host(node)
        first = host.file("/home/tester/accepted").content_string.splitlines()[0]
        assert first.split() == ["tester", host.check_output(f"realpath {CURRENT}"), CURRENT]
        assert check(scenario.report, node, "acceptance.py")["detail"] == "the model converges"


def test_each_host_has_moved_its_data_to_both_others(scenario):
    for node in NODES:
        detail = check(scenario.report, node, "fabric")["detail"]
        assert sorted(re.findall(r"[\d.]+ Gbit/s with (\w+)", detail)) == [one for one in NODES if one != node]
        assert detail.endswith("over gloo")
        # The bytes sent. Six all-reduces of 32 MiB in each of two pairs make 384 MiB.
        assert int(scenario.host(node).check_output("grep eth /proc/net/dev").split()[9]) > 300 * 2**20
    assert_no_listener_is_left(scenario)


@pytest.fixture
def cut_off(scenario):
    """node2 has an address and answers Ansible, but its network no longer leads to the others."""
    container = scenario.container("node2")
    usual = container.replace("node2", "fabric")
    elsewhere = networks.ensure(container.replace("node2", "elsewhere"))
    docker("network", "disconnect", usual, container)
    docker("network", "connect", elsewhere, container)
    yield
    docker("network", "disconnect", elsewhere, container)
    docker("network", "connect", usual, container)


def test_the_host_that_is_cut_off_is_named_even_with_one_fork(scenario, cut_off):
    run = scenario.run(options=["--forks=1"])
    assert run.status != 0
    assert run.statuses == {"node1": "verified", "node2": "failed", "node3": "verified"}
    entry = run.report["hosts"]["node2"]
    assert entry["stage"] == "fabric"
    assert "node2 is at fault" in entry["reason"]
    assert "When node1 called node2: no connection to" in entry["reason"]
    assert [run.changed(node) for node in NODES] == [0, 0, 0]
    assert_no_listener_is_left(scenario)


def test_verify_checks_the_fabric_too(scenario):
    run = scenario.run("playbooks/verify.yml", limit="node2,node3")
    assert run.statuses == {"node2": "verified", "node3": "verified"}
    assert re.search(r"Measured.*fabric: [\d.]+ Gbit/s with node3", " ".join(run.output.split()))
    assert check(run.report, "node2", "MPI")["ok"]


def test_a_sites_own_mpi_is_used_and_its_own_check_can_stop_the_switch(scenario):
    host = scenario.host("node1")
    before = host.check_output(f"realpath {CURRENT}")
    host.check_output("sudo mkdir -p /sw/mpi/bin && touch ~/reject")
    host.check_output("for name in mpicc mpicxx mpiexec; do sudo ln -sf /usr/bin/$name.openmpi /sw/mpi/bin/$name; done")
    run = scenario.run(variables={"torchyard_mpi": "/sw/mpi"}, limit="node1,node2")
    host.check_output("rm ~/reject")

    assert run.statuses == {"node1": "failed", "node2": "refused"}
    assert "lacks /sw/mpi/bin/mpiexec" in run.report["hosts"]["node2"]["reason"]
    reason = run.report["hosts"]["node1"]["reason"]
    assert "acceptance.py: it ended with status 1 at line 10: AssertionError: the loss has diverged" in reason
    assert host.check_output(f"realpath {CURRENT}") == before

    _user, release, _current = host.file("/home/tester/accepted").content_string.splitlines()[-1].split()
    assert build_variables(host, release)["MPI_HOME"] == "/sw/mpi"
    assert host.check_output(f". {release}/bin/activate && command -v mpiexec") == "/sw/mpi/bin/mpiexec"
    assert check(run.report, "node1", "MPI")["detail"].startswith("two ranks under /sw/mpi/bin/mpiexec")
