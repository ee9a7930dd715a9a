"""A release as its users meet it, on a host with an awkward name and prefix."""

import json

import pytest
from evidence import entries
from lab import engine, state

NAME = "<script>\"$(id)'"
PREFIX = '/opt/it\'s "$(touch pwned)" <script> [x]'
TEXT = "a \"b\" $(touch /tmp/pwned) [exec id] {c \\ 'd'"
SAY = "import os, torch, pytorch_ranger; print(torch.__version__, os.environ['TEXT'], sep='|')"


@pytest.fixture(scope="module")
def deployed(scenario, tmp_path_factory):
    inventory = tmp_path_factory.mktemp("inventory") / "more.json"
    connection = json.loads((scenario.inventory / "lab.json").read_text())["all"]["hosts"]["cpu13"]
    members = {"hosts": {NAME: connection}}
    inventory.write_text(json.dumps({"gpu_hosts": members, "cpus": members, "odd": members}))
    stock = entries(scenario.wheelhouse)
    variables = {"torchyard_prefix": PREFIX, "deploy_env": {"TEXT": TEXT}, "torchyard_packages": ["pytorch-ranger"]}
    started = scenario.start(variables=variables, limit="odd", options=["-i", str(inventory)])
    assert started.finish().statuses == {NAME: "verified"}
    assert len(entries(scenario.wheelhouse)) == len(stock) + 1, "run-time packages compile nothing"
    return started.directory


@pytest.fixture
def shell(scenario, deployed):
    return lambda script: scenario.host("cpu13").run("cd && bash -ec %s - %s %s", script, PREFIX, SAY)


def test_the_name_stays_text_in_the_page_and_nothing_was_run(scenario, deployed):
    assert "<script>" not in (deployed / "report.html").read_text()
    assert "&lt;script&gt;" in (deployed / "report.html").read_text()
    assert not scenario.host("cpu13").exists("g++")


@pytest.mark.parametrize(
    ("enter", "leave"),
    [
        ('. "$1/current/bin/activate"', "deactivate"),
        ('eval "$(micromamba shell hook -s bash)"; micromamba activate "$HOME/link/current"', "micromamba deactivate"),
        (
            '. /usr/share/modules/init/bash; module use "$HOME/link/modulefiles"; module load pytorch',
            "module unload pytorch",
        ),
        (
            '. /usr/share/lmod/lmod/init/bash; module use "$HOME/link/modulefiles"; module load pytorch',
            "module unload pytorch",
        ),
    ],
    ids=["activate", "conda", "modules", "lmod"],
)
def test_each_way_in_gives_the_release_and_can_be_undone(scenario, shell, enter, leave):
    container = scenario.container("cpu13")
    if not scenario.host("cpu13").exists("micromamba"):
        engine.docker("cp", state.WWW / state.MICROMAMBA, f"{container}:/usr/local/bin/micromamba")
        install = "apt-get update -qq; apt-get install -yqq --no-install-recommends environment-modules lmod"
        engine.docker("exec", container, "sh", "-ec", f"chmod +x /usr/local/bin/micromamba; {install}")
    done = shell(f'ln -sfn "$1" link; {enter}; printenv TEXT; python -c "$2"; {leave}; echo "${{TEXT-gone}}"')
    assert shell("ls /tmp/pwned pwned").stdout == ""
    assert done.stdout.splitlines() == [TEXT, f"2.6.0+cpu|{TEXT}", "gone"], done.stderr


def test_a_personal_environment_has_the_release_and_cannot_replace_its_torch(shell):
    assert shell('"$1/current/bin/torchyard-venv" mine; mine/bin/pip install -q torchinfo').rc == 0
    made = shell('mine/bin/python -c "import torchinfo; $2"')
    assert made.stdout == f"2.6.0+cpu|{TEXT}\n", made.stderr
    assert shell('"$1/current/bin/python" -c "import torchinfo"').rc != 0
    for python in ("mine/bin/python", '"$1/current/bin/python"'):
        refused = shell(f"{python} -m pip install --dry-run --no-deps torch==2.7.0")
        assert (refused.rc != 0, "torch==2.6.0+cpu" in refused.stdout) == (True, True)
