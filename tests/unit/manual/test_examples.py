"""Every code block of the manual is run or planned, here or in the test that is named. No host is contacted."""

import io
import json
import os
import re
import runpy
import shlex
import sys

import pytest
import yaml
from lab import demo, hosts, lifecycle, networks
from lab import scenario as lab_scenario
from lab.__main__ import parser as lab_parser
from manual import PAGES, ROOT, examples, tables
from planning.hosts import entry, gcc, host, python, rocm
from planning.keys import make_key

USED_HOST = host("ubuntu-22.04", "gfx90a", rocm=[rocm("7.2.4")], compilers=gcc(11), system_python=python("3.10.12"))
OPTIONS = {name for role in ROOT.glob("roles/*") for name in tables.options(role.name)}
# These need a deployed host or another program. The tests named take them from the manual, by examples.command.
RUN_ELSEWHERE = (
    # molecule/cpu/tests/test_releases.py
    *(
        "source ",
        "/opt/torchyard/current/bin/python",
        "/opt/torchyard/current/bin/torchyard-venv",
        "~/venv/bin/pip install",
    ),
    # molecule/fleet/tests/test_5_people.py
    *("conda activate", "module use", "module load"),
    # tests/unit/plugins/plugin_utils/test_signatures.py
    *("ssh-keygen ", "for manifest "),
    # tests/packaging/test_accepted.py
    "ansible-builder ",
)


def of(language, kind=object):
    found = [one for one in examples.ALL if one.language == language and one.page not in CONTRIBUTORS_PAGES]
    return [one for one in found if kind is object or isinstance(one.data, kind)]


CONTRIBUTORS_PAGES = ("docs/extending.md", "docs/lab.md")


def planned(run, tmp_path):
    run("ansible-playbook playbooks/plan.yml -i gpu_hosts -e 'torchyard_os=ubuntu-24.04 torchyard_archs=gfx942'")
    return set(json.loads((tmp_path / "reports/report.json").read_text())["summary"])


def assert_settings_plan(settings, tmp_path):
    assert set(settings) <= OPTIONS
    (tmp_path / "patches").mkdir()
    (tmp_path / "patches/gfx803.patch").write_text("--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n")
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/acceptance.py").write_text("import torch\n")
    (tmp_path / "hooks").symlink_to(ROOT / "inventories/slurm/hooks")
    text = json.dumps(settings).replace("{{ inventory_dir }}", str(tmp_path))
    shared = {name[len("torchyard_") :]: value for name, value in json.loads(text).items() if "torchyard_" in name}
    found = entry(host("debian-13", "7.0") if shared.get("toolkit") == "conda" else USED_HOST, **shared)
    assert found["status"] == "planned", found["reason"]


def test_every_block_is_of_a_kind_that_is_tested():
    assert {one.language for one in examples.ALL if one.page not in CONTRIBUTORS_PAGES} == {"ini", "sh", "text", "yaml"}
    assert len(of("yaml")) == len(of("yaml", dict)) + len(of("yaml", list))
    assert [page.name for page in PAGES if re.search(r"\n\n {4}\S", examples.prose(page))] == [], "fence each block"


@pytest.mark.parametrize("example", of("yaml", dict), ids=str)
def test_settings_give_a_plan(example, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    make_key(tmp_path / ".ssh/torchyard")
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
    # playbooks/test_output.py tests the plan in output.md, and the README has the record of a run on a real GPU.
    (example,) = (one for one in of("text") if one.page not in ("docs/output.md", "README.md"))
    assert " ".join(example.text.split()) in entry(host("ubuntu-22.04", "7.0"), cuda_version="13.0")["reason"]


def assert_make_takes(arguments, run, monkeypatch):
    def recipe(words):
        return run(shlex.join(["make", "--dry-run", "--no-print-directory", "-C", str(ROOT), *words]))

    assert f"make {arguments[0]} " in run(shlex.join(["make", "-C", str(ROOT), "help"]))
    for variable in arguments[1:]:
        assert recipe(arguments) != recipe([word for word in arguments if word != variable]), f"{variable} does nothing"
    for line in re.findall(r"-m lab.demo (run .*)", recipe(arguments)):
        monkeypatch.setattr(sys, "argv", ["demo", *line.split()])
        monkeypatch.setattr(demo, "run", lambda chosen: 0)
        assert demo.main() == 0


@pytest.mark.parametrize("command", [one for one in examples.COMMANDS if not one.startswith(RUN_ELSEWHERE)])
def test_a_command_works(command, run, tmp_path, monkeypatch):
    program, *arguments = shlex.split(command)
    if program == "make":
        assert_make_takes(arguments, run, monkeypatch)
    elif program == ".":
        assert run(f"PATH=/usr/bin:/bin; {command}; command -v ansible-playbook").startswith(sys.prefix)
    elif program == "export":
        assert "real-sources" in run(f"{command}; python -m lab --help")
    elif program == "ansible-galaxy":
        installed = shlex.quote(str(tmp_path / "installed"))
        run(f"cd {shlex.quote(str(ROOT))} && ANSIBLE_COLLECTIONS_PATH={installed} {command}")
        assert (tmp_path / "installed/ansible_collections/torchyard/gpu/playbooks/build.yml").is_file()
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
    else:
        assert [program, *arguments[:2]] == ["python", "-m", "lab"], "no test runs this command"
        assert lab_parser().parse_args(arguments[2:]).function


@pytest.mark.parametrize("example", [one for one in examples.ALL if one.page == "docs/extending.md"], ids=str)
def test_an_example_of_data_is_in_the_data(example):
    files = [
        *ROOT.glob("plugins/**/data/**/*.yml"),
        *ROOT.glob("plugins/**/diagnosis/*.py"),
        *ROOT.glob("roles/**/rules.yml"),
    ]
    assert any(example.text.strip() in path.read_text() for path in files)


LABS_SCENARIO, LABS_TEST = (one for one in examples.ALL if one.page == "docs/lab.md" and one.language != "sh")


def test_each_field_of_the_labs_example_platform_does_something(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(lifecycle, "up", lambda: None)
    monkeypatch.setattr(hosts, "start", lambda *arguments: started.append(arguments))
    monkeypatch.setattr(networks, "ensure", str)
    monkeypatch.setattr(hosts, "connection", lambda name: {})
    monkeypatch.setattr(lab_scenario, "variables", dict)
    monkeypatch.setattr(lab_scenario, "_engine_mounts", lambda: ["engine"])

    def created(platform):
        monkeypatch.setattr(sys, "stdin", io.StringIO(json.dumps([platform])))
        lab_scenario.create(tmp_path)
        return started.pop(), (tmp_path / "inventory/lab.json").read_text()

    (platform,) = LABS_SCENARIO.data["platforms"]
    for field in platform.keys() - {"name", "image", "groups"}:  # required, or molecule's own
        assert created({name: value for name, value in platform.items() if name != field}) != created(platform), field


def test_the_labs_example_test_passes(tmp_path, monkeypatch):
    (tmp_path / "inventory").write_text("apt torchyard_os=ubuntu-22.04 ansible_ssh_executable=/bin/false")
    monkeypatch.setenv("MOLECULE_PROJECT_DIRECTORY", str(ROOT))
    monkeypatch.setenv("MOLECULE_EPHEMERAL_DIRECTORY", str(tmp_path))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=":")
    defined = {}
    exec(LABS_TEST.text, defined)
    (test,) = (function for name, function in defined.items() if name.startswith("test_"))
    test(runpy.run_path(str(ROOT / "molecule/shared/scenario_fixtures.py"))["Scenario"]())
