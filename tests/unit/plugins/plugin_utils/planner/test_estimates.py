"""The hours and the disk of a plan, with and without earlier builds in the wheelhouse."""

import json

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner import sizes
from planning import building
from planning.hosts import host, plan

FIRST, NEXT = host("ubuntu-22.04", "gfx90a"), host("ubuntu-22.04", "gfx1030")
MEASURED = {"builder": "other", "built": "2026-03-04T05:06:07+00:00", "cache_misses": 1000, "disk_mb": 3072}
COSTS = {"torch": {"seconds": 3600, "cpu_seconds": 28800}, "vision": {"seconds": 1800, "cpu_seconds": 7200}}


def site_that_measured(home, **changes):
    building.build(plan(FIRST, home))
    for file in home.glob("wheelhouse/*/manifest.json"):
        manifest = json.loads(file.read_text())
        changed = {**manifest, **MEASURED, **COSTS.get(manifest["inputs"]["project"], {}), **changes}
        file.write_text(json.dumps({name: value for name, value in changed.items() if value is not None}))
    return home


def beyond_the_assumed(home, one=NEXT, **settings):
    found, assumed = (plan(one, where, **settings)["outlook"] for where in (home, home / "new"))
    return [pytest.approx(found[name] - assumed[name], abs=0.11) for name in ("hours", "disk_gb")]


def test_a_first_build_says_what_it_assumes():
    basis = plan(FIRST)["outlook"]["basis"]
    assert basis == f"torch is assumed to take 15 CPU hours on {sizes.MACHINE}, with 2 jobs at a time."


def test_another_builders_cpu_time_is_spread_over_this_ones_jobs(tmp_path):
    assert beyond_the_assumed(site_that_measured(tmp_path)) == [10 / 2 - 15 / 2, 6 - 20]
    assert "time and disk of its build on other of 2026-03-04" in plan(NEXT, tmp_path)["outlook"]["basis"]


def test_the_same_builder_goes_by_its_clock(tmp_path):
    assert beyond_the_assumed(site_that_measured(tmp_path, builder="node")) == [1.5 - 15 / 2, 6 - 20]


def test_more_targets_take_longer(tmp_path):
    found = beyond_the_assumed(site_that_measured(tmp_path), archs=["gfx1030", "gfx1100"])
    assert found == [(10 * 23 / 15 - 23) / 2, 6 * 23 / 15 - 20]


def test_a_manifest_of_the_first_release_gives_only_the_time(tmp_path):
    assert beyond_the_assumed(site_that_measured(tmp_path, disk_mb=None)) == [10 / 2 - 15 / 2, 0]


@pytest.mark.parametrize("flaw", [{"cache_hits": 900}, {"continued": True}, {"cpu_seconds": "long"}])
def test_a_build_that_shows_only_part_of_the_work_is_no_measure(tmp_path, flaw):
    assert beyond_the_assumed(site_that_measured(tmp_path, **flaw)) == [0, 0]


def test_another_backend_is_no_measure(tmp_path):
    assert beyond_the_assumed(site_that_measured(tmp_path), host("ubuntu-22.04", "8.0")) == [0, 0]


def test_a_host_that_compiles_nothing_has_no_basis(tmp_path):
    assert plan(FIRST, site_that_measured(tmp_path))["outlook"]["basis"] is None


def test_another_torchvision_alone_is_not_charged_the_hours_of_torch(tmp_path):
    building.build(plan(FIRST, tmp_path))
    outlook = plan(FIRST, tmp_path, vision_ref="main")["outlook"]
    assert outlook["basis"].startswith("torchvision is assumed to take 0.2 CPU hours")
    assert outlook["hours"] < 1


def test_a_shared_cache_reaches_the_job_and_no_key(tmp_path):
    tuning = {**building.TUNING, "shared_cache": "/sw/cache"}
    shared, alone = (
        building.build(plan(FIRST, tmp_path / "a"), tuning=tuning),
        building.build(plan(FIRST, tmp_path / "b")),
    )
    assert shared["torch"]["compilation"].pop("shared_cache") == "/sw/cache"
    assert shared["torch"] == alone["torch"]
