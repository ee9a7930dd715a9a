"""A host that cannot run its wheel is never called good, and keeps the release that it had."""

from evidence import current, entries


def test_a_wheel_for_the_wrong_target_fails_the_run(scenario):
    host = scenario.host("apt")
    release, stock = current(host), entries(scenario.wheelhouse)
    run = scenario.run(variables={"torchyard_build_env": {"MINIATURE_TARGET": "gfx906"}}, limit="apt")
    entry = run.report["hosts"]["apt"]
    assert (run.status != 0, entry["status"]) == (True, "failed")
    assert "no code for gfx90a; it holds gfx906" in entry["reason"]
    assert (current(host), entries(scenario.wheelhouse)) == (release, stock)
    assert host.file(f"/opt/torchyard/python/conda-{entry['plan']['python']}/compiler_compat/ld").exists


def test_a_gpu_that_cannot_compute_fails_the_run(scenario):
    host = scenario.host("yum")
    release = current(host)
    # The variable makes a new release, so there is something that `current` could move to.
    run = scenario.run(variables={"torchyard_verify": "device", "deploy_env": {"NEW": "1"}}, limit="yum")
    entry = run.report["hosts"]["yum"]
    assert (run.status != 0, entry["status"]) == (True, "failed")
    assert "torch sees no GPU" in entry["reason"]
    assert len(host.file("/opt/torchyard/releases").listdir()) == 2
    assert current(host) == release
