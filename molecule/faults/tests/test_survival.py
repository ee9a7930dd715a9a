"""Whatever happens to a build, it ends in the right wheel or a named cause, and compiles no finished object twice."""

import re
from pathlib import Path

from lab import engine, hosts

END_CONNECTIONS = "for pid in $(grep -lx sshd-session /proc/[0-9]*/comm | cut -d/ -f3); do kill -9 $pid; done"


def runs_of_the_build_command(build):
    return len(re.findall(r"^### .* setup.py bdist_wheel$", build.log, re.MULTILINE))


def test_the_next_run_rejoins_the_build_of_a_killed_controller(gated):
    build = gated()
    build.start_to_gate().kill()
    runner = build.state["pid"]
    second = build.start()
    second.wait_until(lambda: re.search(r"\[builder\] torch: compiling, step \d+ of \d+", second.output))
    assert build.state["pid"] == runner
    build.open_gate()
    build.assert_ended_well(second.finish())
    assert runs_of_the_build_command(build) == 1


def test_the_same_run_goes_on_after_a_cut_connection(scenario, gated):
    build = gated()
    started = build.start_to_gate()
    started.wait_until(lambda: "[builder] torch: compiling" in started.output)
    assert build.host.run("grep -qx sshd-session /proc/[0-9]*/comm").rc == 0
    engine.docker("exec", scenario.container("builder"), "sh", "-c", END_CONNECTIONS + "; true")
    build.open_gate()
    build.assert_ended_well(started.finish())
    assert runs_of_the_build_command(build) == 1


def test_a_restarted_builder_continues_from_what_it_compiled(scenario, gated):
    build = gated()
    started = build.start_to_gate()
    engine.docker("kill", scenario.container("builder"))
    hosts.start(scenario.container("builder"), "debian-13-tools")
    first = started.finish()
    assert (first.status != 0, first.statuses) == (True, {"builder": "failed"})
    assert "was killed, or the host was restarted" in first.report["hosts"]["builder"]["reason"]
    build.assert_nothing_was_stored()

    build.open_gate()
    build.assert_ended_well(build.start().finish())


def test_a_compiler_that_is_killed_for_memory_gets_fewer_beside_it(scenario, gated):
    build, container = gated(MINIATURE_HUNGRY=1, MAX_JOBS=2), scenario.container("builder")
    started = build.start_to_gate()
    # Only now: the planner would refuse so small a host.
    engine.docker("update", "--memory=480m", "--memory-swap=480m", container)
    try:
        build.open_gate()
        run = started.finish()
    finally:
        engine.docker("update", "--memory=16g", "--memory-swap=16g", container)
    assert "trying again after compiler_oom_killed" in build.log
    build.assert_ended_well(run)


def test_a_full_disk_is_named_and_loses_nothing(scenario, gated, joining):
    build = gated(name="cramped", options=joining(cramped={}))
    build.variables["torchyard_force"] = True  # the planner refuses so small a disk
    started = build.start_to_gate()
    assert build.host.run("sudo dd if=/dev/zero of=/var/lib/torchyard/filler bs=4k").rc != 0
    build.open_gate()
    entry = started.finish().report["hosts"]["cramped"]
    assert (entry["status"], entry["diagnosis"]["kind"]) == ("failed", "disk_full")
    build.assert_nothing_was_stored()

    build.host.check_output("sudo rm /var/lib/torchyard/filler")
    build.assert_ended_well(build.start().finish())


def test_two_runs_at_once_share_one_build_and_one_release(scenario, gated):
    build = gated()
    build.options = []
    first, second = build.start_to_gate(), build.start()
    second.wait_until(lambda: "[builder] torch: compiling" in second.output)
    build.open_gate()
    runs = [first.finish(), second.finish()]
    for run in runs:
        build.assert_ended_well(run)
        assert run.statuses == {"builder": "verified"}
        assert build.host.file("/opt/torchyard/current").linked_to == run.report["hosts"]["builder"]["release"]["path"]
    assert runs_of_the_build_command(build) == 1


def test_a_cancelled_build_ends_with_its_compilers_and_can_be_continued(scenario, gated):
    build = gated()
    started = build.start_to_gate()
    assert scenario.run("playbooks/cancel.yml").status == 0
    assert not build.is_at_gate
    entry = started.finish().report["hosts"]["builder"]
    assert "was cancelled" in entry["reason"]
    assert "early.cpp" in Path(entry["log"]).read_text()
    build.assert_nothing_was_stored()

    build.open_gate()
    build.assert_ended_well(build.start().finish())


def test_cancel_changes_nothing_where_nothing_builds(scenario):
    run = scenario.run("playbooks/cancel.yml")
    assert (run.status, run.changed("builder")) == (0, 0)
