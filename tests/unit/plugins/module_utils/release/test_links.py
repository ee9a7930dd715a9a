"""Switching, pruning and removing, on real directories."""

import getpass
import os
import subprocess
from types import SimpleNamespace

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release.links import Links
from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import Prefix, ReleaseError
from ansible_collections.torchyard.gpu.plugins.module_utils.release.removal import prune, remove_all

IDS = [f"2.6.0-cpu-{number:010x}" for number in range(7)]


@pytest.fixture
def prefix(tmp_path):
    made = Prefix(str(tmp_path / "prefix"), getpass.getuser())
    for age, release in enumerate(IDS):
        (made.releases / release).mkdir(parents=True)
        (made.releases / release / "release.json").write_text("{}")
        os.utime(made.releases / release / "release.json", (age, age))
    return made


def switch(prefix, release, shared=False, dry_run=False, work="work"):
    links = Links(prefix, prefix.path.parent / work, shared, dry_run)
    links.offer(release)
    links.switch(release, {"format": 1})
    return links.changed


def test_a_switch_keeps_the_release_before_and_changes_nothing_twice(prefix):
    assert (switch(prefix, IDS[0], dry_run=True), prefix.linked("current")) == (True, None)
    assert [switch(prefix, release) for release in (IDS[0], IDS[1], IDS[1])] == [True, True, False]
    assert (prefix.linked("current"), prefix.linked("previous")) == (IDS[1], IDS[0])


def test_pruning_spares_the_linked_the_newest_the_marked_and_the_used(prefix):
    switch(prefix, IDS[0])
    switch(prefix, IDS[1])
    (prefix.releases / IDS[2] / "keep").touch()
    (prefix.releases / "mine").mkdir()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"VIRTUAL_ENV": str(prefix.releases / IDS[3])}):
        assert prune(prefix, 1, [], dry_run=False) == IDS[4:6]
        with pytest.raises(ReleaseError, match=f"uses .*{IDS[3]}"):
            remove_all(prefix, prefix.path.parent / "work", dry_run=False)
    assert prefix.release_ids() == [*IDS[:4], IDS[6]]
    remove_all(prefix, prefix.path.parent / "work", dry_run=False)
    assert [str(path.relative_to(prefix.path)) for path in prefix.path.rglob("*")] == ["releases", "releases/mine"]


def test_a_shared_prefix_is_never_pruned_and_goes_with_its_last_host(prefix, monkeypatch):
    def on(name):
        monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(nodename=name))

    work = prefix.path.parent / "work"
    for name in ("one", "two"):
        on(name)
        switch(prefix, IDS[0], shared=True)
    assert os.readlink(prefix.path / "current") == str(work / "torchyard-links/current")
    assert (prefix.linked("current"), prune(prefix, 0, [], dry_run=False)) == (IDS[0], [])
    with pytest.raises(ReleaseError, match="the same torchyard_work_dir"):
        switch(prefix, IDS[1], work="elsewhere")
    remove_all(prefix, work, dry_run=False)
    assert (prefix.linked("current"), prefix.release_ids()) == (None, IDS)
    on("one")
    remove_all(prefix, work, dry_run=False)
    assert not prefix.path.exists()


def test_a_prefix_that_was_one_hosts_own_is_not_taken_for_shared_unasked(prefix):
    switch(prefix, IDS[0])
    with pytest.raises(ReleaseError, match="was not shared before"):
        switch(prefix, IDS[1], shared=True)
    assert prefix.linked("current") == IDS[0]
