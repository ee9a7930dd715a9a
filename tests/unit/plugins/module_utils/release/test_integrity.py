"""Real pip installs small wheels, and then things happen to them."""

import random
import re
import shutil
import subprocess
import sys

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release.integrity import OWN_FILES, check_files
from frozen import HERE
from manual import ROOT
from planning.wheels import pip, wheel

SITE = "lib/python{}.{}/site-packages".format(*sys.version_info)
CONTENTS = {
    "torch": {"torch/__init__.py": "real = 1\n", "torch/a, b.txt": "text", "both/__init__.py": "one = 1\n"},
    "some_tool": {
        "both/__init__.py": "other = 1\n",
        "tool.py": "",
        "some_tool-1.0.data/scripts/activate": "#!/bin/sh\n",
        "some_tool-1.0.dist-info/entry_points.txt": "[console_scripts]\ntool = tool:main\npip3 = tool:main\n",
    },
}
WHEELS = [f"{name}-1.0-py3-none-any.whl" for name in CONTENTS]


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    home = tmp_path_factory.mktemp("integrity")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "release"], check=True)
    wheels = [wheel(home / "torchyard-incoming/1", name, files) for name, files in CONTENTS.items()]
    pip(home / "release", "install", "--no-index", *wheels)
    for own in ("bin/activate", "bin/pip3"):
        (home / "release" / own).write_text("written after pip")
    return home / "release"


@pytest.fixture
def release(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "release", symlinks=True)


def found(release, wheels=WHEELS, waived=()):
    """Return the details of the checks that did not simply pass, by name and outcome."""
    checks = check_files(release, wheels, ["pip3"], waived)
    return {
        (check["name"], check.get("outcome", "failed")): check["detail"]
        for check in checks
        if not check["ok"] or "outcome" in check
    }


def test_own_files_bytecode_and_a_file_that_two_wheels_ship_fail_nothing(release):
    changed, removed = sorted(release.glob("**/*.pyc"))[:2]
    changed.write_bytes(b"other")
    removed.unlink()
    assert found(release) == {}
    assert "the files of 2 wheels" in check_files(release, [], ["pip3"], [])[0]["detail"]


@pytest.mark.parametrize(
    ("file", "names"),
    [
        (f"{SITE}/torch/a, b.txt", ["torch"]),
        (f"{SITE}/both/__init__.py", ["some_tool", "torch"]),
        (f"{SITE}/torch-1.0.dist-info/direct_url.json", ["torch"]),
        ("bin/tool", ["some_tool"]),
    ],
)
def test_a_file_with_other_content_of_the_same_size_is_named(release, file, names):
    (release / file).write_bytes(b"#" * (release / file).stat().st_size)
    assert found(release) == {(f"files of {name}", "failed"): f"{release / file} was changed" for name in names}


def test_a_missing_file_is_named_unless_its_package_is_waived(release):
    (release / SITE / "tool.py").unlink()
    assert found(release) == {("files of some_tool", "failed"): f"{release / SITE}/tool.py is missing"}
    assert list(found(release, waived=["files_of_Some-Tool"])) == [("files of some_tool", "waived")]


def test_a_package_that_pip_removed_is_named(release):
    pip(release, "uninstall", "--yes", "some_tool")
    assert found(release)["files of some_tool", "failed"] == f"{WHEELS[1]} was removed"


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_a_package_that_pip_replaced_is_named_and_an_added_one_only_warns(release, tmp_path, version):
    wheel(tmp_path / "index", "torch", {"torch/__init__.py": "", "both/__init__.py": "other = 1\n"}, version)
    wheel(tmp_path / "index", "mine", {"mine.py": ""})
    pip(release, "install", "--no-index", "--find-links", tmp_path / "index", "--force-reinstall", "torch", "mine")
    said = found(release)
    assert said.pop(("files of torch", "failed")) == f"{WHEELS[0]} was replaced by torch-{version}.dist-info"
    assert "also holds mine-1.0." in said.pop(("added packages", "warning"))
    assert (said, (release / SITE / "mine.py").exists()) == ({}, True)


def test_a_pip_that_takes_no_notes_is_checked_by_versions(release):
    for note in release.glob("**/direct_url.json"):
        note.unlink()
        record = note.with_name("RECORD")
        record.write_text(re.sub(r".*direct_url.*\n", "", record.read_text()))
    assert found(release) == {}
    assert list(found(release, ["torch-0.9-py3-none-any.whl", WHEELS[1]]))[-1] == ("files of torch", "failed")


def test_a_record_that_is_cut_within_a_line_or_garbled_never_passes(release):
    record, numbers = release / SITE / "torch-1.0.dist-info/RECORD", random.Random(18)
    whole = record.read_bytes()
    cuts = [whole[:end] for end in numbers.sample(range(len(whole)), 60) if not whole[:end].endswith(b"\n")]
    for content in [b"", *cuts, *(numbers.randbytes(80) + b"\n" for attempt in range(60))]:
        record.write_bytes(content)
        assert found(release)["files of torch", "failed"] == f"{record} is missing or damaged"


def test_a_release_of_the_first_version_passes_until_it_is_changed(tmp_path):
    subprocess.run(["tar", "--no-same-owner", "-xzf", HERE / "prefix.tar.gz"], cwd=tmp_path, check=True)
    release = (tmp_path / "torchyard/current").resolve()
    assert found(release, []) == {}
    (file,) = release.glob("lib/*/site-packages/torch/cuda.py")
    file.write_text("")
    assert found(release, []) == {("files of torch", "failed"): f"{file} was changed"}


def test_every_own_file_that_a_wheel_could_ship_is_exempt():
    names = re.findall(r"^  '([^']+)':", (ROOT / "roles/deploy/templates/files.j2").read_text(), re.MULTILINE)
    assert {name for name in names if not name.startswith(("conda-meta/", "etc/conda/"))} | {"release.json"} == {
        *OWN_FILES
    }
