"""Every code block of the manual is run, planned, or traced to the test that runs it. No host is contacted."""

import ast
import json
import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml
from lab.__main__ import parser as lab_parser
from manual import PAGES, ROOT, examples, tables
from planning.hosts import entry, gcc, host, python, rocm

USED_HOST = host("ubuntu-22.04", "gfx90a", rocm=[rocm("7.2.4")], compilers=gcc(11), system_python=python("3.10.12"))
OPTIONS = {name for role in ROOT.glob("roles/*") for name in tables.options(role.name)}
# Commands that need a deployed host or another program: the test that runs each, and the words that show it.
RUN_ELSEWHERE = {
    "source ": ("molecule/fleet/tests/test_5_people.py", "current/bin/activate"),
    "conda activate": ("molecule/fleet/tests/test_5_people.py", "activate /opt/torchyard/current"),
    "module ": ("molecule/fleet/tests/test_5_people.py", "module load pytorch"),
    "/opt/torchyard/current/bin/python": ("molecule/fleet/tests/test_5_people.py", "current/bin/python"),
    "/opt/torchyard/current/bin/torchyard-venv": ("molecule/fleet/tests/test_5_people.py", "bin/torchyard-venv"),
    "~/venv/bin/pip install": ("molecule/fleet/tests/test_5_people.py", "bin/pip install"),
    ". .venv/bin/activate": ("tests/packaging/test_installed.py", ".venv/bin/ansible-playbook"),
    "ansible-galaxy collection install": ("tests/packaging/test_installed.py", '"collection", "install"'),
    "ansible-builder ": ("tests/packaging/test_accepted.py", '"ansible-builder", "create"'),
    "export PYTHONPATH=tests": ("Makefile", "export PYTHONPATH := $(CURDIR)/tests"),
}


def of(language, kind=object):
    found = [one for one in examples.ALL if one.language == language and one.page not in CONTRIBUTORS_PAGES]
    return [one for one in found if kind is object or isinstance(one.data, kind)]


CONTRIBUTORS_PAGES = ("docs/extending.md", "docs/lab.md")
COMMANDS = sorted(
    {
        command.strip()
        for example in examples.ALL
        if example.language == "sh"
        for line in example.text.splitlines()
        for command in re.sub(r" +# .*", "", line).split("&&")
    }
)


@pytest.fixture
def run(tmp_path):
    """Run a command in a directory that looks like a clone."""
    for name in ("ansible.cfg", "build.yml", "collections", "inventories", "playbooks"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "gpu_hosts").write_text("[gpu_hosts]\nnew torchyard_os=ubuntu-22.04 torchyard_archs=gfx90a\n")
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ANSIBLE_", "MAKE"))}
    env.update(PATH=f"{os.path.dirname(sys.executable)}:{env['PATH']}", ANSIBLE_SSH_EXECUTABLE="/bin/false")

    def run(command):
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, input="", capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr
        return done.stdout

    return run


def planned(run, tmp_path):
    run("ansible-playbook playbooks/plan.yml -i gpu_hosts -e 'torchyard_os=ubuntu-24.04 torchyard_archs=gfx942'")
    hosts = json.loads((tmp_path / "reports/report.json").read_text())["hosts"]
    return {found["status"] for found in hosts.values()}


def assert_settings_plan(settings, tmp_path):
    assert set(settings) <= OPTIONS
    (tmp_path / "patches").mkdir()
    (tmp_path / "patches/gfx803.patch").write_text("--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n")
    text = json.dumps(settings).replace("{{ inventory_dir }}", str(tmp_path))
    shared = {name[len("torchyard_") :]: value for name, value in json.loads(text).items() if "torchyard_" in name}
    found = entry(USED_HOST, **shared)
    assert found["status"] == "planned", found["reason"]


def test_every_block_is_of_a_kind_that_is_tested():
    assert {one.language for one in examples.ALL if one.page not in CONTRIBUTORS_PAGES} == {"ini", "sh", "text", "yaml"}
    assert len(of("yaml")) == len(of("yaml", dict)) + len(of("yaml", list))
    assert [page.name for page in PAGES if re.search(r"\n\n {4}\S", examples.prose(page))] == [], "fence each block"


@pytest.mark.parametrize("example", of("yaml", dict), ids=str)
def test_settings_give_a_plan(example, tmp_path):
    assert_settings_plan(example.data, tmp_path)


@pytest.mark.parametrize("example", [one for one in of("yaml", list) if "vars" in one.data[0]], ids=str)
def test_a_playbooks_variables_give_a_plan(example, tmp_path):
    settings = example.data[0]["vars"]
    if "torchyard_cuda_version" in settings:
        settings.update(torchyard_backend="cuda", torchyard_archs="7.0", torchyard_verify="build_only")
    assert_settings_plan(settings, tmp_path)


def test_ansible_loads_every_playbook(run, tmp_path):
    (tmp_path / "all.yml").write_text(yaml.safe_dump([play for one in of("yaml", list) for play in one.data]))
    assert "torchyard.gpu.rocm_repo : " in run("ansible-playbook all.yml -i gpu_hosts --list-tasks")


@pytest.mark.parametrize("example", of("ini"), ids=str)
def test_an_inventory_gives_a_plan(example, run, tmp_path):
    (tmp_path / "gpu_hosts").write_text(example.text)
    assert planned(run, tmp_path) == {"planned"}


def test_the_refusal_that_is_shown_is_the_one_that_is_given():
    (example,) = of("text")
    assert " ".join(example.text.split()) in entry(host("ubuntu-22.04", "7.0"), cuda_version="13.0")["reason"]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_works(command, run, tmp_path):
    program, *arguments = shlex.split(command)
    if program == "make":
        assert ".venv" in run(shlex.join(["make", "--dry-run", "-C", str(ROOT), *arguments]))
    elif program == "printf":
        run(command)
        assert planned(run, tmp_path) == {"planned"}
    elif program == "ansible-playbook":
        assert re.search(r"hosts \([1-9]", run(f"{command} --list-hosts"))
    elif program == "ansible":
        (tmp_path / "gpu_hosts").write_text("[gpu_hosts]\nlocalhost ansible_connection=local\n")
        (tmp_path / "build.log").write_text("[1/1] Linking\n")
        local = f"--check -e ansible_become=false -e ansible_python_interpreter={sys.executable}"
        assert "localhost | " in run(f"{command} {local}")
    elif program == "python":
        assert lab_parser().parse_args(arguments[2:]).function
    else:
        ((path, words),) = (place for start, place in RUN_ELSEWHERE.items() if command.startswith(start))
        assert words in (ROOT / path).read_text()


@pytest.mark.parametrize("example", [one for one in examples.ALL if one.page == "docs/extending.md"], ids=str)
def test_an_example_of_data_is_in_the_data(example):
    files = [
        *ROOT.glob("plugins/**/data/*.yml"),
        *ROOT.glob("plugins/**/diagnosis/*.py"),
        *ROOT.glob("roles/**/rules.yml"),
    ]
    assert any(example.text.strip() in path.read_text() for path in files)


def test_the_labs_examples_use_what_the_lab_has():
    scenario, test = (one for one in examples.ALL if one.page == "docs/lab.md" and one.language != "sh")
    known = (ROOT / "tests/lab/scenario.py").read_text()
    assert [key for key in scenario.data["platforms"][0] if f'"{key}"' not in known] == ["groups"]  # molecule's own
    members = {node.attr for node in ast.walk(ast.parse(test.text)) if isinstance(node, ast.Attribute)}
    assert all(
        re.search(rf"(def | {{4}}){name}\b", (ROOT / "molecule/shared/scenario_fixtures.py").read_text())
        for name in members
    )
