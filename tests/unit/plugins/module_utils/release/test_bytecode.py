"""Real pip unpacks small wheels, and the environment's own Python compiles them."""

import getpass
import subprocess
import sys

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release import bytecode
from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import ReleaseError
from planning.wheels import pip, wheel

SITE = "lib/python{}.{}/site-packages".format(*sys.version_info)
MODULES = [*(f"big/part_{number}" for number in range(9)), "big/testing/tools", "big/größe", "big/tests_of_fit"]
CONTENTS = {
    "big": {
        **{f"{module}.py": "value = 1\n" for module in MODULES},
        "big/newer_python.py": "not yet Python\n",
        "big/linalg/tests/test_all.py": "value = 2\n",
    },
    "small": {"small-1.0.data/purelib/moved.py": "", "small-1.0.data/scripts/tool.py": ""},
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("bytecode")
    release = home / "it's [a] release"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", release], check=True)
    wheels = [str(wheel(home, name, files)) for name, files in CONTENTS.items()]
    pip(release, "install", "--no-index", "--no-compile", *wheels)
    return release, wheels


def compiled(release):
    files = (release / SITE).glob("**/*.pyc")
    return {str(file.parents[1].relative_to(release / SITE) / file.name.partition(".")[0]) for file in files}


@pytest.mark.parametrize("cpus", [1, 3, 200])
def test_all_but_test_suites_and_broken_files_get_bytecode(installed, monkeypatch, cpus):
    release, wheels = installed
    for file in list(release.glob("**/*.pyc")):
        file.unlink()
    monkeypatch.setattr(bytecode, "usable_cpus", lambda: cpus)
    bytecode.compile_wheels(release, getpass.getuser(), wheels)
    assert compiled(release) == {*MODULES, "moved"}


def test_python_takes_the_bytecode_and_still_imports_a_test_suite(installed):
    release, wheels = installed
    bytecode.compile_wheels(release, getpass.getuser(), wheels)
    command = [release / "bin/python", "-Bv", "-c", "import big.part_0, big.linalg.tests.test_all"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert f".pyc matches {release / SITE}/big/part_0.py" in said


def test_a_process_that_is_killed_fails_the_install(installed, monkeypatch):
    release, wheels = installed
    killing = "import compileall, os\ncompileall.compile_file = lambda *given, **named: os.kill(os.getpid(), 9)\n"
    monkeypatch.setattr(bytecode, "_COMPILE", killing + bytecode._COMPILE)
    with pytest.raises(ReleaseError, match=r"(?s)status -9.*could not be compiled"):
        bytecode.compile_wheels(release, getpass.getuser(), wheels)


def test_pip_removes_the_bytecode_with_its_package(installed, tmp_path):
    release = installed[0]
    passing = str(wheel(tmp_path, "passing", {"passing/__init__.py": ""}))
    pip(release, "install", "--no-index", "--no-compile", passing)
    bytecode.compile_wheels(release, getpass.getuser(), [passing])
    assert "passing/__init__" in compiled(release)
    pip(release, "uninstall", "--yes", "passing")
    assert not (release / SITE / "passing").exists()
