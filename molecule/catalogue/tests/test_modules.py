"""One `module load` on each kind of host that shares a prefix, with the real Lmod and the real Environment Modules."""

import re

import pytest

PREFIX = "/shared/torchyard"
TOOLS = {
    "lmod": ". /usr/share/lmod/lmod/init/bash",
    "modules": 'module() { eval "$(tclsh "$(find /opt/environment-modules -name modulecmd.tcl -type f)" bash "$@")"; }',
}
VERSIONS = {"rocm": "2.8.0+rocm6.4", "cuda": "2.8.0+cu126"}
SAY = "python -c 'import sys, torch; print(torch.__version__, sys.prefix)'"


@pytest.fixture(params=TOOLS)
def shell(request, scenario, stable):
    start = f"export MODULEPATH=; {TOOLS[request.param]}; module use {PREFIX}/modulefiles"
    return lambda name, script: scenario.host(name).run("bash -c %s", f"{start}; {script}")


@pytest.mark.parametrize("name", VERSIONS)
@pytest.mark.parametrize("module", ["", "/current", "/2", "/2.8", "/2.8.0", "/2.8-stable", "/{id}"])
def test_a_node_gets_its_own_release_and_can_unload_it(shell, deployed, stable, name, module):
    release = (stable if module == "/2.8-stable" else deployed).report["hosts"][name]["release"]
    load = f"module load pytorch{module.format(**release)}"
    done = shell(name, f'before=$PATH; {load} && {SAY} && module unload pytorch && [ "$PATH" = "$before" ]')
    assert (done.rc, done.stdout) == (0, f"{VERSIONS[name]} {release['path']}\n"), done.stderr


@pytest.mark.parametrize("module", ["pytorch", "pytorch/2.8", "pytorch/2.8.0", "pytorch/2.8-stable"])
def test_a_login_node_is_told_what_it_can_load(shell, module):
    done = shell("login", f"module load {module}")
    assert (done.rc != 0, "is not deployed on this host" in done.stderr) == (True, True), done.stderr
    advice = re.search(r"^ +(module .*-cuda-\w+)$", done.stderr, re.MULTILINE)[1]
    assert shell("login", f"{advice} && {SAY}").stdout.startswith(VERSIONS["cuda"])


def test_a_job_that_inherits_a_loaded_module_can_exchange_it_for_its_nodes(shell):
    inherited = shell("cuda", "module load pytorch/2.8 && export -p").stdout
    done = shell("rocm", f'{inherited}\nmodule unload pytorch; module load pytorch/2.8 && {SAY} && echo "$PATH"')
    assert (done.stdout.startswith(VERSIONS["rocm"]), "-cuda-" in done.stdout) == (True, False), done.stderr


def test_the_collections_own_check_loads_the_named_module(stable):
    checks = {check["name"]: check["detail"] for check in stable.report["hosts"]["cuda"]["verification"]}
    assert checks["module"] == "module load pytorch/2.8-stable gives the release"
