import getpass
import json
import os
import subprocess

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.inside import place as places
from ansible_collections.torchyard.gpu.plugins.module_utils.inside import tree
from ansible_collections.torchyard.gpu.plugins.module_utils.inside.accounts import with_lines
from ansible_collections.torchyard.gpu.plugins.module_utils.inside.engine import InsideError
from hypothesis import given, settings
from hypothesis import strategies as st

ODD = '/opt/it\'s "a", $(path)'


@pytest.fixture
def place(tmp_path, monkeypatch):
    for module in (places, tree):
        monkeypatch.setattr(module, "SYSTEMS", tmp_path / "systems")
    monkeypatch.setattr(tree, "discard", lambda container: None)
    place = places.Place("/opt/torchyard", "ubuntu-22.04")
    (place.tree / "etc").mkdir(parents=True)
    (place.tree / ".torchyard-image").write_text("example.org/ubuntu\nsha256:1\n")
    return place


def wanted(**changes):
    enter = '#!/bin/sh\nprintf "%s\\n" "$@"\n'
    usual = tree.Wanted({"enter": enter}, [getpass.getuser()], [ODD], [], "/usr/bin/python3.10", "/none")
    return usual._replace(**changes)


@pytest.mark.parametrize(
    ("text", "system", "fits"),
    [
        ('ID=ubuntu\nVERSION_ID="22.04"', "ubuntu-22.04", True),
        ('ID=ubuntu\nVERSION_ID="24.04"', "ubuntu-22.04", False),
        ('ID="rocky"\nID_LIKE="rhel"\nVERSION_ID="9.4"', "rocky-9", True),
        ('ID=debian\nVERSION_ID="110"', "debian-11", False),
        ("ID=debian", "debian-unstable", True),
        ("ID=debian", "debian-13", False),
        ("", "debian-unstable", False),
    ],
)
def test_an_image_must_be_the_system_that_was_planned(text, system, fits):
    assert tree.is_system(text, system) == fits


@settings(derandomize=True, max_examples=100)
@given(st.text(), st.lists(st.from_regex(r"[a-c]:x:[0-9]", fullmatch=True), unique_by=lambda line: line[0]))
def test_accounts_are_added_once(text, lines):
    once = with_lines(text, lines)
    assert with_lines(once, lines) == once
    assert once.splitlines()[: len(lines)] == lines


def test_a_dry_run_writes_nothing_and_a_second_run_changes_nothing(place):
    assert tree.furnish(place, wanted(), dry_run=True)
    assert not place.record_file.exists()
    assert [tree.furnish(place, wanted(), dry_run=False) for _ in range(2)] == [True, False]
    assert not tree.furnish(place, wanted(shares=[]), dry_run=False), "another login must not restart the container"


def test_a_path_stays_text_in_the_scripts_settings(place):
    tree.furnish(place, wanted(), dry_run=False)
    script = '. "$1"; printf %s "${shares[@]}"'
    assert subprocess.check_output(["bash", "-c", script, "-", place.path / "settings.sh"], text=True) == ODD


def test_a_releases_python_enters_the_system_under_its_own_name(place, tmp_path):
    tree.furnish(place, wanted(), dry_run=False)
    python = tmp_path / "release/bin/python"
    python.parent.mkdir(parents=True)
    python.with_name("python3.10").symlink_to("/usr/bin/python3.10")
    python.symlink_to("python3.10")
    assert places.record_behind(python) is None
    place.lead_inside(tmp_path / "release", "/usr/bin/python3.10")
    assert subprocess.check_output([python, "a b"], text=True) == f"{python}\na b\n"
    assert os.readlink(place.in_tree(place.door)) == "/"
    assert places.record_behind(python) == json.loads(place.record_file.read_text())


def test_a_link_in_the_system_leads_no_write_onto_the_host(place, tmp_path):
    (tmp_path / "host").mkdir()
    (place.tree / "usr").symlink_to(tmp_path / "host")
    with pytest.raises(InsideError, match="out of the container's system"):
        tree.furnish(place, wanted(), dry_run=False)
    assert list((tmp_path / "host").iterdir()) == []


def test_setuid_programs_are_disarmed(place):
    (su := place.tree / "su").touch()
    su.chmod(0o6755)
    assert [tree.disarm(place.tree), tree.disarm(place.tree), oct(su.stat().st_mode)] == [True, False, "0o100755"]


def test_removal_keeps_to_its_prefix_and_out_of_mounts(place, monkeypatch):
    other = places.Place("/sw", "ubuntu-22.04")
    other.tree.mkdir(parents=True)
    with monkeypatch.context() as mounted:
        mounted.setattr(tree, "read_text", lambda path: f"server:/home {place.tree}/home nfs rw 0 0\n")
        with pytest.raises(InsideError, match="Unmount"):
            tree.remove_all(place.prefix, dry_run=False)
    assert (tree.remove_all(place.prefix, dry_run=True), place.tree.exists()) == (["ubuntu-22.04"], True)
    tree.remove_all(place.prefix, dry_run=False)
    assert (place.path.parent.exists(), other.tree.exists()) == (False, True)
