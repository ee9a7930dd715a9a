"""Named lines of releases and their modules, on real directories. The scenario `catalogue` loads the modules."""

import os
import re
import shutil
import subprocess

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.host.inspection import inspect_host
from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import Prefix, ReleaseError
from ansible_collections.torchyard.gpu.plugins.module_utils.release.state import flaws, survey
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.lines import all_lines, lines_in_use
from ansible_collections.torchyard.gpu.plugins.plugin_utils.settings.reader import read
from hypothesis import given, settings
from hypothesis import strategies as st
from planning.hosts import entry, host, plan
from planning.prefixes import IDS, Site, being, contents

NAMES = [None, "2.6-stable", "next"]
NEWER = "2.8.0-cpu-aaaaaaaaaa"


@pytest.fixture(params=[False, True], ids=["own", "shared"])
def lines(tmp_path, request):
    sites = {name: Site(tmp_path, request.param, name) for name in NAMES}
    for site in sites.values():
        site.deploy(IDS[0])
        site.deploy(IDS[1])
    python = tmp_path / "prefix/python/conda-3.12"
    python.mkdir(parents=True)
    (python / ".torchyard-complete").touch()
    return sites


def files_of(site):
    prefix = site.prefix
    paths = [prefix.path / name for name in ("current", "previous", "host.json", "releases", "hosts")]
    return list(map(contents, [*paths, prefix.module(), prefix.links_in(site.work_dir), prefix.root / "python"]))


def modules(site):
    return {path.name for path in site.prefix.plain.modulefiles.glob("[!.]*") if "-cpu-" not in path.name}


def inspected(site):
    return inspect_host(str(site.prefix.root), str(site.work_dir), None, None, None, release_name=site.prefix.name)


@pytest.mark.parametrize("name", NAMES)
def test_updating_pruning_rolling_back_and_removing_one_line_leaves_the_others(lines, name):
    site = lines.pop(name)
    before = list(map(files_of, lines.values()))
    for step, current, kept in [
        (lambda: site.deploy(NEWER, keep=0), NEWER, [IDS[1], NEWER]),
        (lambda: site.switch(IDS[1], keep=0), IDS[1], [IDS[1], NEWER]),
        (site.remove, None, []),
    ]:
        step()
        assert (site.prefix.linked("current"), site.prefix.release_ids()) == (current, kept)
        assert [files_of(other) for other in lines.values()] == before
        assert [flaws(other.prefix) for other in lines.values()] == [[], []]
    assert modules(site) == {"2", "2.6", "2.6.0", *(other or "current" for other in lines)}


def test_a_second_deploy_and_a_dry_removal_change_nothing(lines, tmp_path):
    before = contents(tmp_path)
    assert [site.deploy(IDS[1]) for site in lines.values()] == [False] * 3
    assert [site.remove(dry_run=True)["changed"] for site in lines.values()] == [True] * 3
    assert contents(tmp_path) == before


def test_the_pythons_go_only_when_no_name_is_given_and_no_line_is_left(lines, tmp_path):
    assert [lines[name].remove()["lines"] for name in NAMES] == [NAMES[1:], NAMES[2:], []]
    assert os.listdir(tmp_path / "prefix") == ["python"]
    lines[None].remove()
    assert not (tmp_path / "prefix").exists()
    assert not contents(tmp_path / "work")


def test_a_job_in_one_line_stops_only_the_removal_of_that_one(lines):
    release = lines["next"].prefix.releases / IDS[1]
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"VIRTUAL_ENV": str(release)}):
        with pytest.raises(ReleaseError, match=r"uses .*/named/next/"):
            lines["next"].remove()
        assert lines[None].remove()["changed"]


def test_a_version_has_modules_as_long_as_any_line_has_a_release_of_it(tmp_path):
    plain, named = Site(tmp_path), Site(tmp_path, name="next")
    for site, release in ((plain, NEWER), (named, NEWER), (plain, IDS[0]), (plain, IDS[1]), (named, IDS[0])):
        site.deploy(release, keep=0)
    assert modules(plain) == {"current", "next", "2", "2.6", "2.6.0", "2.8", "2.8.0"}
    named.deploy(IDS[1], keep=0)
    assert modules(plain) == {"current", "next", "2", "2.6", "2.6.0"}


@pytest.mark.parametrize("name", ["torchyard-module.tcl", "modulefiles/pytorch/next", "modulefiles/pytorch/2.6"])
def test_a_deleted_module_is_named_and_comes_back(lines, name):
    site = lines["next"]
    (site.prefix.root / name).unlink()
    assert str(site.prefix.root / name) in " ".join(flaws(site.prefix))
    assert (site.deploy(IDS[1]), flaws(site.prefix), (site.prefix.root / name).exists()) == (True, [], True)


def test_a_sites_own_module_for_a_version_stays(tmp_path):
    site = Site(tmp_path, name="next")
    own = site.prefix.plain.modulefiles / "2.6"
    own.parent.mkdir(parents=True)
    own.write_text("#%Module\nsetenv MINE 1\n")
    before = contents(own)
    site.deploy(IDS[0])
    assert flaws(site.prefix) == []
    site.remove()
    assert contents(site.prefix.root) == {"modulefiles": {"pytorch": {"2.6": before}}}


@pytest.mark.parametrize("name", ["named", "named/next", "named/next/current", "modulefiles/pytorch/next"])
def test_a_file_in_the_way_of_a_line_refuses_its_plan_and_its_deploy(tmp_path, name):
    site = Site(tmp_path, name="next")
    own = site.prefix.root / name
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    before = contents(tmp_path)
    refused = entry({**host(), "prefix_state": survey(site.prefix)}, release_name="next")
    assert (refused["status"], f"{own} is in the way" in refused["reason"]) == ("refused", True)
    with pytest.raises(ReleaseError, match=f"{own} is in the way"):
        site.deploy(IDS[0])
    assert contents(tmp_path) == before


def test_each_host_of_a_shared_prefix_has_its_own_lines(tmp_path):
    for name, releases in {"one": {None: IDS[0], "next": IDS[1]}, "two": {"next": IDS[2]}}.items():
        with being(tmp_path, name):
            for line, release in releases.items():  # only the first says that the prefix is shared
                Site(tmp_path, shared=line is None, name=line).deploy(release, keep=0)
    with being(tmp_path, "three") as site:
        assert site.remove()["lines"] == []
    with being(tmp_path, "two") as site:
        assert site.remove()["lines"] == ["next"]
        Site(tmp_path, name="next").remove()
        assert contents(site.work_dir) == {}
    with being(tmp_path, "one") as site:
        line = site.prefix.line("next")
        assert (line.linked("current"), flaws(line), flaws(site.prefix)) == (IDS[1], [], [])


def test_inspection_describes_the_line_of_the_run_and_lists_the_others(lines):
    lines["next"].deploy(NEWER)
    found = inspected(lines["next"])
    assert (found["release"]["id"], found["previous_release"]["id"]) == (NEWER, IDS[1])
    others = {line["release_name"]: line["release"]["id"] for line in found["other_lines"]}
    assert others == dict.fromkeys(NAMES[:2], IDS[1])


def test_a_damaged_line_is_verified_and_one_that_never_switched_gets_a_warning(lines, tmp_path):
    shutil.rmtree(lines["next"].prefix.releases / IDS[1])
    Site(tmp_path, lines[None].shared, "staged").install(IDS[0], switch=False)
    found = inspected(lines[None])
    names = list(lines_in_use(found))
    assert names == ["current", *NAMES[1:]]
    (remark,) = all_lines({name: {"status": "built"} for name in names}, found)["verification"]
    assert (remark["name"], remark["outcome"]) == ("pytorch/staged", "warning")


def test_a_name_moves_no_key():
    assert plan(host(), release_name="next")["stock"] == plan(host())["stock"]


@pytest.mark.parametrize(
    "name", ["current", "default", 2.8, "2.8.0", 3, "..", ".x", "-x", "a/b", "a b", "é", "x.lua", IDS[0], "x" * 65]
)
def test_a_name_that_means_something_else_is_refused(name):
    assert read({"torchyard_release_name": name}, "/site")["error"].startswith("torchyard_release_name is ")


@pytest.mark.parametrize("method", ["develop", "container"])
def test_a_method_without_releases_takes_no_name(method):
    assert "makes no release" in read({"torchyard_release_name": "x", "torchyard_method": method}, "/site")["error"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("a2.-_/ \n$[é", min_size=1, max_size=5))
def test_a_name_that_is_taken_is_one_plain_directory(text):
    reading = read({"torchyard_release_name": text}, "/site")
    if name := reading["settings"]["release_name"]:
        assert str(Prefix("/p", "ml", name).path) == f"/p/named/{text.strip()}"
        assert re.fullmatch(r"[a2][a2._-]*", name)
        assert name.strip("2.")
    else:
        assert reading["error"] or not text.strip()
