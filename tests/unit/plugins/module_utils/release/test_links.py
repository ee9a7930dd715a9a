"""Switching, pruning and removing, on real directories."""

import os
import subprocess
from functools import partial

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import ReleaseError
from ansible_collections.torchyard.gpu.plugins.module_utils.release.state import flaws
from planning.prefixes import IDS, Site, being, contents


def filled(site):
    for age, release in enumerate(IDS):
        site.install(release)
        os.utime(site.prefix.releases / release / "release.json", (age, age))
    return site


def job_in(release):
    return subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"VIRTUAL_ENV": str(release)})


@pytest.fixture
def site(tmp_path):
    return filled(Site(tmp_path))


@pytest.fixture
def on(tmp_path):
    return partial(being, tmp_path)


def test_a_switch_keeps_the_release_before_and_changes_nothing_twice(site):
    before = contents(site.prefix.path)
    assert (site.switch(IDS[0], dry_run=True)["changed"], contents(site.prefix.path)) == (True, before)
    assert [site.deploy(release, keep=9) for release in (IDS[0], IDS[1], IDS[1])] == [True, True, False]
    assert (site.prefix.linked("current"), site.prefix.linked("previous")) == (IDS[1], IDS[0])


def test_pruning_spares_the_linked_the_newest_the_marked_and_the_used(site):
    prefix = site.prefix
    site.switch(IDS[0], keep=9)
    (prefix.releases / IDS[2] / "keep").touch()
    (prefix.releases / "mine").mkdir()
    with job_in(prefix.releases / IDS[3]):
        assert site.switch(IDS[1], keep=1)["pruned"] == IDS[4:6]
        with pytest.raises(ReleaseError, match=f"uses .*{IDS[3]}"):
            site.remove()
    assert prefix.release_ids() == [*IDS[:4], IDS[6]]
    assert site.remove()["foreign"] == [str(prefix.releases / "mine")]
    assert contents(prefix.path) == {"releases": {"mine": {}}}


@pytest.mark.parametrize("text", ["", "Our login nodes."])
def test_a_sites_own_hosts_directory_stops_neither_pruning_nor_removal(site, text):
    site.prefix.holders.mkdir()
    (site.prefix.holders / "login").write_text(text)
    assert site.switch(IDS[0], keep=0)["pruned"] == IDS[1:]
    site.remove()
    assert {name: list(inside) for name, inside in contents(site.prefix.path).items()} == {"hosts": ["login"]}


def test_a_shared_prefix_keeps_what_any_host_links_to_runs_or_is_about_to_verify(on):
    with on("one") as site:
        filled(site).switch(IDS[0], keep=9)
        with job_in(site.prefix.releases / IDS[2]):
            site.switch(IDS[1], keep=9)
        (site.prefix.holders / "README").write_text("Ask before you delete anything.")
    with on("two") as site:
        site.install(IDS[3])
    with on("three") as site:
        assert site.switch(IDS[4], keep=0)["pruned"] == IDS[5:]
    with on("one") as site:
        assert (site.prefix.linked("current"), flaws(site.prefix)) == (IDS[1], [])


@pytest.mark.parametrize("text", ["", '{"format": 1, "releases": ["2.6', '{"format": 2}'])
def test_a_host_that_has_not_said_what_it_needs_keeps_every_release(on, text):
    with on("one") as site:
        (filled(site).prefix.holders / "two").write_text(text)
        assert site.switch(IDS[0], keep=0)["pruned"] == []
        assert site.remove()["hosts"] == [str(site.prefix.holders / "two")]
        assert site.prefix.release_ids() == IDS


def test_a_shared_prefix_goes_with_its_last_host(on):
    for name in ("one", "two"):
        with on(name) as site:
            site.deploy(IDS[0])
    with on("two") as site:
        assert os.readlink(site.prefix.path / "current") == str(site.work_dir / "torchyard-links/current")
        site.remove()
        assert (site.prefix.linked("current"), site.prefix.release_ids()) == (None, IDS[:1])
        assert contents(site.work_dir) == {}
    with on("one") as site:
        assert flaws(site.prefix) == []
        site.remove()
        assert not site.prefix.path.exists()


def test_hosts_of_a_shared_prefix_need_the_same_work_directory(tmp_path):
    site = Site(tmp_path, shared=True)
    site.deploy(IDS[0])
    site.work_dir = tmp_path / "elsewhere"
    with pytest.raises(ReleaseError, match="the same torchyard_work_dir"):
        site.deploy(IDS[1])


def test_a_prefix_that_was_one_hosts_own_is_not_taken_for_shared_unasked(site):
    site.switch(IDS[0])
    before, site.shared = contents(site.prefix.path), True
    with pytest.raises(ReleaseError, match="was not shared before"):
        site.deploy(IDS[1])
    assert contents(site.prefix.path) == before
