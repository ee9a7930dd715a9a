"""The playbook verify, on local hosts with a prefix each. A few lines stand for torch, and pip is real."""

import getpass
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.filter.placed import placed
from ansible_collections.torchyard.gpu.plugins.module_utils.release.install import describe
from ansible_collections.torchyard.gpu.plugins.module_utils.release.links import Links
from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import Prefix
from manual import ROOT
from planning.hosts import host
from planning.playbooks import play
from planning.prefixes import contents, description
from planning.wheels import pip, wheel

PYTHON = "{}.{}".format(*sys.version_info)
SITE = f"lib/python{PYTHON}/site-packages"
OLD, NEW = "2.6.0-cpu-0000000000", "2.6.0-cpu-1111111111"
CONTENTS = {
    "torch": {"torch/__init__.py": "__version__ = '0.1'\nclass version: pass\n", "torch/unused.py": "right = 1\n"},
    "torchvision": {
        "torchvision/__init__.py": "from . import extension\n__version__ = '0.1'\n",
        "torchvision/extension.py": "def _has_ops(): return True\n",
    },
    "needed": {"needed.py": ""},
}


def edit(prefix):
    (prefix / "current" / SITE / "torch/unused.py").write_text("right = 2\n")


def copy_without_bin(prefix):
    (prefix / "current").unlink()
    shutil.copytree(prefix / "releases" / NEW, prefix / "current", ignore=shutil.ignore_patterns("bin"))


def lose_a_package(prefix):
    shutil.rmtree(prefix / "current" / SITE / "needed-0.1.dist-info")


def wear(prefix):
    (prefix / "current" / SITE / "mine-2.dist-info").mkdir()
    (prefix / "previous" / SITE / "torch/__init__.py").write_text("import what_is_gone")


def write(name, text):
    return lambda prefix: (prefix / name).write_text(text)


# What happens to each prefix, and what the report must then say.
FAULTS = {
    "edited": (edit, f"releases/{NEW}/{SITE}/torch/unused.py was changed"),
    "copied": (copy_without_bin, "current is a copy"),
    "moduleless": (lambda prefix: shutil.rmtree(prefix / "modulefiles"), "modulefiles/pytorch/current is missing"),
    "misled": (write("current/modulefile", "#%Module\n"), "modulefiles/pytorch/current does not put"),
    "pythonless": (lambda prefix: (prefix / "current/bin/python").unlink(), "does not give the Python of"),
    "uninstalled": (lose_a_package, "needed-0.1-py3-none-any.whl was removed"),
    "torn": (write("current/release.json", '{"form'), "current/release.json is damaged"),
    "later": (write("current/release.json", '{"format": 2}'), "Upgrade the collection"),
}
# What happens to each line of a prefix that has named ones.
LINES = {
    "lines": {None: Path.exists, "edited": edit, "sound": Path.exists},
    "only_named": {"a": Path.exists, "b": wear},
}


def deploy(home, name, packages, wheels, line=None):
    prefix = Prefix(str(home / name), getpass.getuser(), line)
    for release in (OLD, NEW):
        path = shutil.copytree(packages, prefix.releases / release, symlinks=True)
        versions = {"torch": "0.1", "vision": "0.1"}
        made = description(release, python=PYTHON, versions=versions, wheels=wheels[:2], entries={"all": "entry"})
        target = placed(made, {**host(), "prefix": {"path": str(prefix.root)}, "release_name": line})
        activate = f"# Written by torchyard.gpu (role deploy)\nunset PYTHONHOME\nexport VIRTUAL_ENV={path}\n"
        texts = {
            "bin/activate": f"{activate}PATH={path}/bin:$PATH\n",
            "modulefile": f'#%Module\nprepend-path PATH "{path}/bin"\n',
        }
        describe(path, made, texts)
        links = Links(prefix, home / f"{name}-work", shared=name.startswith("shared"), dry_run=False)
        links.offer(release)
        links.switch(release, target["record"])
        links.shorten()
    return prefix.path


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("verify")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "packages"], check=True)
    wheels = [wheel(home / "torchyard-incoming/1", name, files, "0.1") for name, files in CONTENTS.items()]
    pip(home / "packages", "install", "--no-index", *wheels)
    manifest = json.loads(next(ROOT.glob("tests/frozen/wheelhouse/*/manifest.json")).read_text())
    manifest.update(key="entry", files=[{"name": path.name, "sha256": "", "size": 1} for path in wheels])
    (home / "wheelhouse/entry").mkdir(parents=True)
    (home / "wheelhouse/entry/manifest.json").write_text(json.dumps(manifest))

    changes = {name: change for name, (change, words) in FAULTS.items()}
    changes.update(worn=wear, shared_bad=edit, shared_good=Path.exists, moved=lambda path: path.rename(home / "there"))
    for name, change in changes.items():
        change(deploy(home, name, home / "packages", [path.name for path in wheels]))
    for name, lines in LINES.items():
        for line, change in lines.items():
            change(deploy(home, name, home / "packages", [path.name for path in wheels], line))
    prefixes = {name: name for name in (*changes, *LINES)}
    prefixes.update(moved="there", bad2="shared_bad", good2="shared_good", one_line="lines")
    hosts = {
        name: {"torchyard_prefix": str(home / prefix), "torchyard_work_dir": str(home / f"{prefix}-work")}
        for name, prefix in prefixes.items()
    }
    hosts["one_line"]["torchyard_release_name"] = "sound"
    common = {
        "ansible_connection": "local",
        "ansible_pipelining": True,
        "ansible_python_interpreter": sys.executable,
        "torchyard_system_packages": False,
        "torchyard_verify": "build_only",
        "torchyard_wheelhouse": str(home / "wheelhouse"),
        "torchyard_report_dir": str(home / "reports"),
    }
    (home / "hosts.json").write_text(json.dumps({"gpu_hosts": {"hosts": hosts, "vars": common}}))
    status, output = play("playbooks/verify.yml", "-i", home / "hosts.json", STDOUT_CALLBACK="default")
    assert (status != 0, "Traceback" in output) == (True, False)
    return json.loads((home / "reports/report.json").read_text())["hosts"], output, home


@pytest.mark.parametrize("name", FAULTS)
def test_what_keeps_users_from_the_release_fails_the_host_and_is_named(run, name):
    assert run[0][name]["status"] == "failed"
    assert FAULTS[name][1] in run[0][name]["reason"]


@pytest.mark.parametrize("name", ["edited", "lines"])
def test_a_host_that_fails_is_reported_with_the_versions_of_its_release(run, name):
    assert (run[0][name]["status"], run[0][name]["plan"]["python"]) == ("failed", PYTHON)


def test_a_moved_prefix_fails(run):
    assert (run[0]["moved"]["status"], "does not work where it is now" in run[0]["moved"]["reason"]) == ("failed", True)


def test_an_added_package_and_a_kept_release_that_cannot_be_imported_only_warn(run):
    entry = run[0]["worn"]
    said = {check["name"]: check["detail"] for check in entry["verification"] if check.get("outcome") == "warning"}
    assert (entry["status"], list(said)) == ("built", [f"kept release {OLD}", "added packages"])
    assert "what_is_gone" in said[f"kept release {OLD}"]
    assert "mine-2" in said["added packages"]


def test_a_shared_prefix_is_hashed_once_and_all_its_hosts_get_the_verdict(run):
    hosts, output = run[:2]
    assert [hosts[name]["status"] for name in ("shared_good", "good2")] == ["built", "built"]
    assert ["unused.py was changed" in hosts[name]["reason"] for name in ("shared_bad", "bad2")] == [True, True]
    later = " ".join(re.findall(r"Hash (?:the files of a shared|them here).*?(?=TASK)", output))
    assert sorted(re.findall(r"ok: \[\w*(bad|good)2?\]", later)) == ["bad", "good"]


def test_without_a_name_every_line_is_verified_and_any_fails_the_host(run):
    entry = run[0]["lines"]
    statuses = {name: line["status"] for name, line in entry["lines"].items()}
    assert (entry["status"], statuses) == ("failed", {"current": "built", "edited": "failed", "sound": "built"})
    assert re.match(r"pytorch/edited: .*/named/edited/releases/.*unused.py was changed", entry["reason"])
    assert f"pytorch/sound: built, {NEW}" in run[1]


def test_with_a_name_only_that_line_is_verified(run):
    entry = run[0]["one_line"]
    assert (entry["status"], entry["release"]["python"]) == ("built", f"{run[2]}/lines/named/sound/current/bin/python")
    assert "module load pytorch/sound" in run[1]


def test_a_host_needs_no_plain_line_and_gets_the_warnings_of_each_named_one(run):
    entry = run[0]["only_named"]
    assert (entry["status"], list(entry["lines"])) == ("built", ["a", "b"])
    assert "added packages of pytorch/b" in [check["name"] for check in entry["verification"]]


def test_rollback_and_remove_keep_to_the_line_of_the_run(run):
    home = run[2]
    prefix, options = home / "lines", ("-i", home / "hosts.json", "--limit")
    plain, edited = contents(prefix / "releases"), contents(prefix / "named/edited")
    status, output = play("playbooks/rollback.yml", *options, "one_line")
    assert (status, f"It went back to the previous release, {OLD}." in " ".join(output.split())) == (0, True)
    assert [(prefix / line / "current").resolve().name for line in (".", "named/sound")] == [NEW, OLD]
    assert play("playbooks/remove.yml", *options, "one_line")[0] == 0
    assert (contents(prefix / "releases"), contents(prefix / "named")) == (plain, {"edited": edited})
    status, output = play("playbooks/remove.yml", *options, "lines")
    assert (status, "These lines stay, with all that they need: edited." in output) == (0, True)
    assert ((prefix / "releases").exists(), contents(prefix / "named")) == (False, {"edited": edited})
    assert "Its releases without a name were removed." in output
