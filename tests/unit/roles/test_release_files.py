"""A release's own files, as the role writes them, around real pip and a few lines that stand for torch."""

import getpass
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.filter.placed import placed
from ansible_collections.torchyard.gpu.plugins.module_utils.files import sha256_of
from ansible_collections.torchyard.gpu.plugins.module_utils.release.install import describe, install
from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import Prefix
from ansible_collections.torchyard.gpu.plugins.module_utils.release.removal import prune
from manual import ROOT
from planning import building
from planning.hosts import host, plan
from planning.playbooks import play

PYTHON = "{}.{}".format(*sys.version_info)
# As the real one, it starts its workers with its own Python.
TORCHRUN = """
import subprocess, sys
def main():
    sys.exit(subprocess.call([sys.executable, *sys.argv[1:]]))
if __name__ == "__main__":
    main()
"""


def wheel(directory, name, files):
    info, path = f"{name}-1.0.dist-info", directory / f"{name}-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "")
        for member, text in files.items():
            archive.writestr(member, text)
    return path


def shell(script, *arguments, cwd):
    env = {"PATH": "/usr/bin:/bin", "PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    command = ["sh", "-ec", script, "-", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    """Return the paths of a release of wheels, and of one that inherits them."""
    home = tmp_path_factory.mktemp("releases")
    prefix, machine = Prefix(str(home / "it's a prefix"), getpass.getuser()), host()
    planned = plan(machine, home)
    building.build(planned)
    machine["prefix"] = {**machine["prefix"], "path": str(prefix.path)}
    common = {**building.release(planned), "owner": prefix.owner, "python": PYTHON}
    own = placed({**common, "interpreter": sys.executable}, machine)
    inherits = {"id": "2.6.0-cpu-0123456789", "method": "installed", "interpreter": f"{own['path']}/bin/python"}
    targets = {"wheel": own, "installed": placed({**common, **inherits}, machine)}

    for folder in ("templates", "files"):
        (home / folder).symlink_to(ROOT / "roles/deploy" / folder)
    render = "{{ lookup('template', 'files.j2', template_vars=item.value) }}"
    task = {"copy": {"content": render, "dest": f"{home}/{{{{ item.key }}}}.json"}, "with_dict": targets}
    tasks = {"hosts": "localhost", "gather_facts": False, "vars": {"torchyard_plan": planned}, "tasks": [task]}
    (home / "play.json").write_text(json.dumps([tasks]))
    status, output = play(
        home / "play.json", "-i", "localhost,", "-c", "local", "-e", f"ansible_python_interpreter={sys.executable}"
    )
    assert status == 0, output

    scripts = "[console_scripts]\ntorchrun = torch.distributed.run:main\n"
    torch = wheel(
        home, "torch", {"torch/distributed/run.py": TORCHRUN, "torch-1.0.dist-info/entry_points.txt": scripts}
    )
    for name, file in (("wheel", torch), ("installed", wheel(home, "torchvision", {"torchvision.py": ""}))):
        texts = json.loads((home / f"{name}.json").read_text())
        install(prefix, targets[name]["release"], {file: sha256_of(file)}, texts)
    return {name: Path(target["path"]) for name, target in targets.items()}


@pytest.mark.parametrize("method", ["wheel", "installed"])
def test_after_activate_pip_and_torchrun_are_the_releases(releases, method, tmp_path):
    path = releases[method]
    script = (
        '. "$1/bin/activate"; command -v pip; command -v pip3; torchrun -c "import sys; print(sys.prefix)"; pip debug'
    )
    pip, pip3, workers, *about = shell(script, path, cwd=tmp_path)
    assert (pip, pip3, workers) == (f"{path}/bin/pip", f"{path}/bin/pip3", str(path))
    assert f"sys.executable: {path}/bin/python" in about


@pytest.mark.parametrize("method", ["wheel", "installed"])
def test_torchrun_sees_the_packages_of_a_personal_environment(releases, method, tmp_path):
    script = """
        PATH=$1/bin:$PATH  # as the module does
        torchyard-venv "ada's env"
        "ada's env/bin/pip" install "$2"
        "ada's env/bin/torchrun" -c 'import mine, torch; print(mine.__file__)'
    """
    said = shell(script, releases[method], wheel(tmp_path, "mine", {"mine.py": ""}), cwd=tmp_path)
    assert said[-1] == f"{tmp_path}/ada's env/lib/python{PYTHON}/site-packages/mine.py"


def test_the_wheels_have_their_bytecode(releases):
    assert len(list(releases["installed"].glob("lib/*/site-packages/__pycache__/torchvision.*.pyc"))) == 1


def test_a_release_is_not_pruned_from_under_an_environment(releases, tmp_path):
    path = releases["wheel"]
    prefix = Prefix(str(path.parents[1]), getpass.getuser())
    shell('"$1/bin/torchyard-venv" env', path, cwd=tmp_path)
    assert str(tmp_path / "env") in map(os.readlink, path.glob("kept-for/*"))
    (tmp_path / "env").rename(tmp_path / "unmounted")
    assert path.name not in prune(prefix, 0, [], dry_run=True)
    shell('rm "$1"/kept-for/*', path, cwd=tmp_path)
    assert path.name in prune(prefix, 0, [], dry_run=True)


@pytest.mark.parametrize(("revision", "modes"), [(1, []), (2, [0o41777])])
def test_every_user_may_keep_a_release_from_that_revision_on(tmp_path, revision, modes):
    describe(tmp_path, {"owner": getpass.getuser(), "revisions": {"release": revision}}, {})
    assert [path.stat().st_mode for path in tmp_path.glob("kept-for")] == modes


def test_no_template_looks_up_another():
    """Each such lookup copies all of a host's variables, which cost more than the installation."""
    templates = list(ROOT.glob("roles/*/templates/*.j2"))
    assert templates
    assert [path.name for path in templates if re.search(r"lookup\('[\w.]*template'", path.read_text())] == []
