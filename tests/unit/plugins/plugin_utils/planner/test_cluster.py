"""The settings torchyard_mpi and torchyard_checks, from their spelling to the job and the release."""

import random

import pytest
from ansible_collections.torchyard.gpu.plugins.filter.build_tools import build_tools
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import mpi as builders_mpi
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.model import BuildError
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.wheel_check import watch_configure
from ansible_collections.torchyard.gpu.plugins.plugin_utils.contents import contents_of
from ansible_collections.torchyard.gpu.plugins.plugin_utils.identity import compiled_inputs
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.catalogue import load_yaml
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.system_rows import filled, merged
from ansible_collections.torchyard.gpu.plugins.plugin_utils.releases import release_for
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.document import assemble
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.terminal import render
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse
from manual import ROOT
from planning.hosts import NO_WHEELHOUSE, entry, gcc, host, plan, python, reading

CPU = {"backend": "cpu"}


def contents(planned):
    return contents_of(Wheelhouse(NO_WHEELHOUSE), planned)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Open MPI", "openmpi"), ("open-mpi", "openmpi"), ("MPICH", "mpich"), ("/sw//my mpi/bin/", "/sw/my mpi")],
)
def test_an_mpi_is_read_as_people_write_it(typed, meant):
    assert reading(mpi=typed)["settings"]["mpi"] == meant


@pytest.mark.parametrize("typed", ["intel", "sw/mpi", "/sw/a:b", True, ["mpich"]])
def test_anything_else_is_no_mpi(typed):
    assert reading(mpi=typed)["error"].startswith("torchyard_mpi ")


@pytest.mark.parametrize(
    ("system", "mpi", "everywhere", "headers", "launcher"),
    [
        ("ubuntu-22.04", "openmpi", "openmpi-bin", "libopenmpi-dev", "/usr/bin/mpiexec.openmpi"),
        ("debian-13", "mpich", "mpich", "libmpich-dev", "/usr/bin/mpiexec.mpich"),
        ("rocky-9", "openmpi", "openmpi", "openmpi-devel", "/usr/lib64/openmpi/bin/mpiexec"),
    ],
)
def test_every_host_gets_the_launcher_and_the_builder_the_headers(system, mpi, everywhere, headers, launcher):
    planned = plan(host(system), mpi=mpi, **CPU)
    rows = load_yaml(ROOT / "roles/toolchain/vars/main.yml")["__toolchain_systems"]
    names = filled(merged(rows, planned["os"]["labels"], str(planned["os"]["major"])), planned)
    assert headers in build_tools(names, planned)["packages"]
    assert contents(planned)["system_packages"] == [everywhere]
    assert release_for(planned, contents(planned), {})["mpi"] == {"name": mpi, "launcher": launcher}


def test_each_mpi_has_a_torch_of_its_own():
    plans = [plan(host(), mpi=mpi, **CPU) for mpi in (None, "openmpi", "mpich", "/sw/a", "/sw/b")]
    assert len({one["key"] for one in plans}) == len(plans)
    assert len({str(compiled_inputs(one, one["projects"][0], "0" * 40, {})) for one in plans}) == len(plans)
    assert [one["projects"][0]["env"]["USE_MPI"] for one in plans] == list("01111")


def test_an_installed_torch_is_only_checked():
    node = host("debian-13", chosen_python=python("3.13.5", "2.6.0"), compilers=gcc(14))
    without, wanted = (plan(node, method="installed", mpi=mpi, **CPU) for mpi in (None, "openmpi"))
    assert without["key"] == wanted["key"]
    assert "mpi" in release_for(wanted, contents(wanted), {})


def test_the_plan_shows_it_and_advises_no_official_wheel():
    node = host("ubuntu-22.04", "8.0")
    found = entry(node, mpi="mpich")
    assert "MPI from mpich" in " ".join(render(assemble("plan", False, {"node": found}, {"node": None})).split())
    assert plan(node)["outlook"]["prebuilt_hint"]
    assert not found["plan"]["outlook"]["prebuilt_hint"]


@pytest.mark.parametrize(
    ("settings", "lacks", "said"),
    [
        ({"method": "prebuilt"}, [], "torchyard_mpi has no effect"),
        ({"build_env": {"USE_DISTRIBUTED": False}}, [], "USE_DISTRIBUTED=0 in torchyard_build_env goes against"),
        ({"build_env": "USE_MPI=OFF"}, [], "USE_MPI=OFF"),
        ({"mpi": "/sw/mpi"}, ["/sw/mpi/bin/mpiexec"], "lacks /sw/mpi/bin/mpiexec"),
        ({"mpi": "/sw/mpi"}, ["/sw/mpi/bin/mpicxx"], "lacks /sw/mpi/bin/mpicxx"),
        ({"system_packages": False}, ["/usr/bin/mpiexec.openmpi"], "Install openmpi-bin."),
    ],
)
def test_what_cannot_work_is_refused(settings, lacks, said):
    found = entry({**host(compilers=gcc(11)), "mpi_lacks": lacks}, **{"mpi": "openmpi", **CPU, **settings})
    assert found["status"] == "refused"
    assert said in found["reason"]


def test_a_configure_that_drops_mpi_stops_the_build():
    torch = plan(host(), mpi="openmpi", **CPU)["projects"][0]
    with pytest.raises(BuildError, match="torchyard_mpi"):
        watch_configure({"switches": torch["switches"]}, torch["env"], "--     USE_MPI               : OFF")


def test_an_mpi_without_a_home_gets_one_and_a_missing_one_is_named(tmp_path):
    mpi = {"name": "mpich", "home": None, "programs": {"mpicxx": "/bin/sh"}}
    for _again in range(2):
        assert builders_mpi.variables(mpi, tmp_path) == {"MPI_HOME": str(tmp_path / "mpich")}
    assert (tmp_path / "mpich/bin/mpicxx").samefile("/bin/sh")
    with pytest.raises(BuildError, match="lacks /nonexistent"):
        builders_mpi.variables({**mpi, "programs": {"mpicxx": "/nonexistent"}}, tmp_path)


@pytest.mark.parametrize("seed", range(20))
def test_names_and_paths_can_be_mixed_in_a_list_or_in_text(seed, tmp_path):
    numbers = random.Random(seed)
    files = [tmp_path / f"{''.join(numbers.choices('aB ,;é$-', k=5))}{index}.py" for index in range(2)]
    for file in files:
        file.write_text("import torch\n")
    wanted = numbers.sample(["fabric", "load", *map(str, files)], 3)
    for typed in (wanted, numbers.choice([" ", ",", ", ", "\n"]).join(wanted)):
        assert reading(checks=typed)["settings"]["checks"] == sorted(wanted)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (None, "cannot read"),
        ("assert (", "cannot parse"),
        ('"""Nothing."""', "could never fail"),
        ("import torch\nSIZE = 3\ndef test_it():\n    assert False", "could never fail"),
        ("def test_it():\n    assert False\nif __name__ == '__main__':\n    test_it()", None),
        ("def train():\n    assert False\nloss = train()", None),
        ("import torch\ntorch.manual_seed(0)\ndef test_it():\n    assert False", "could never fail"),
        ("def test_it():\n    assert False\nif __name__ == '__main__':\n    pytest.main([__file__])", "sys.exit("),
        ("def test_it():\n    assert False\nsys.exit(pytest.main([__file__]))", None),
        ("class TestIt(unittest.TestCase):\n    pass\nunittest.main()", None),
        ("def test_it():\n    assert False\nfor test in list(globals().values()):\n    run(test)", None),
        ("def keep(test):\n    ALL.append(test)\n@keep\ndef test_it():\n    assert False\nALL[0]()", None),
    ],
)
def test_a_check_of_ones_own_must_be_a_program(source, said, tmp_path):
    if source:
        (tmp_path / "own.py").write_text(source)
    error = reading(checks=str(tmp_path / "own.py"))["error"]
    assert said in error if said else error is None


@pytest.mark.parametrize(("typed", "said"), [("own.py", "inventory_dir"), ("/a/b.sh", ".py"), ("fabrik", "fabric?")])
def test_a_check_that_is_misnamed_gets_advice(typed, said):
    assert said in reading(checks=typed)["error"]
