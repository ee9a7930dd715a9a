"""What a run prints, from a clone and with Ansible's own callback. Hosts are described, or are this machine."""

import os
import pty
import re
import signal
import time
from contextlib import suppress

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.stage import TITLES
from manual import ROOT, examples
from planning.playbooks import printed, start

MI250 = {"torchyard_os": "ubuntu-22.04", "torchyard_archs": "gfx90a"}
FOUR = {
    "mi250": MI250,
    "gtx1080": {"torchyard_os": "ubuntu-24.04", "torchyard_archs": "6.1"},
    "rx580": {"torchyard_os": "ubuntu-24.04", "torchyard_archs": "gfx803"},
    "typo": {"torchyard_os": "ubuntu-24.04", "torchyard_arch": "gfx90a"},
}


@pytest.fixture
def installed(tmp_path):
    """None of the clone's ansible.cfg."""
    (tmp_path / "empty.cfg").touch()
    return {"CONFIG": tmp_path / "empty.cfg", "COLLECTIONS_PATH": ROOT / "collections"}


def test_every_stage_has_a_title():
    assert {path.stem for path in ROOT.glob("playbooks/stages/*.yml")} <= TITLES.keys()


def test_refusals_are_counted_by_stage_and_explained_once_at_the_end(listing):
    status, output = printed("playbooks/plan.yml", *listing(FOUR))
    assert status == 2
    assert re.match(r"Inspect +4 hosts .*\nPlan +4 hosts .* 2 refused \(rx580, typo\)\n\ntorchyard plan: ", output)
    assert re.search(r"Did you mean torchyard_archs\?\n\nReport: \S+/report.html\n$", output)
    assert (output.count("Did you mean"), output.count("Report:"), "\x1b" in output) == (1, 1, False)
    (shown,) = (one.text for one in examples.ALL if one.page == "docs/output.md")
    assert shown.partition("\n\n")[2] in output
    assert "Today's ROCm has no working kernels for gfx803" in output


def test_with_ansibles_callback_a_plan_is_short_and_only_the_recap_follows_the_summary(listing, installed):
    status, output = printed("playbooks/plan.yml", *listing(FOUR), **installed)
    assert (status, "Origin:" in output, output.count("Did you mean")) == (2, False, 1)
    assert re.search(r"report.html\n\nPLAY RECAP", output)
    assert re.findall(r"^(\w+) +: .*failed=1", output, re.MULTILINE) == ["rx580", "typo"]
    assert len(output.splitlines()) <= 90


def test_fifty_like_hosts_add_at_most_five_lines(listing):
    one, fifty = (
        printed("playbooks/plan.yml", *listing({f"node{number:02}": MI250 for number in range(count)}))[1]
        for count in (1, 50)
    )
    assert "node[00:49] (50): planned" in fifty
    assert len(fifty.splitlines()) <= len(one.splitlines()) + 5


def test_a_failure_is_told_once_and_a_hooks_message_once_for_all_hosts(hooked):
    tasks = {"debug": {"msg": "Draining."}}, {"fail": {"msg": "No scheduler."}}
    status, output = printed(*hooked(*tasks, names=("one", "two")))
    assert (status, output.count("No scheduler."), "TASK" in output) == (2, 1, False), output
    assert re.search(r"\nPrepare +2 hosts .* 2 failed \(one, two\)\n  one, two: Draining.\n", output)


def test_verbose_gives_ansibles_output_with_one_origin_before_the_summary(hooked):
    status, output = printed(*hooked({"fail": {"msg": "No scheduler."}}), "-v")
    before, _title, after = output.partition("torchyard build: 1 failed")
    assert (status, "TASK [" in before, before.count("Origin:")) == (2, True, 1), output
    assert re.search(r"No scheduler.\n\nReport: \S+\n\nPLAY RECAP.*\none .*\n+$", after)


def test_a_play_of_ones_own_keeps_its_tasks_and_the_recap_and_gets_no_refused_host(write, listing):
    own = {"hosts": "all", "gather_facts": False, "tasks": [{"name": "Mine", "debug": {"msg": "Hello."}}]}
    site = write("site.json", [{"import_playbook": str(ROOT / "playbooks/plan.yml")}, own])
    status, output = printed(site, *listing({name: FOUR[name] for name in ("mi250", "typo")}))
    assert re.findall(r"^(?:TASK|PLAY) \S+", output, re.MULTILINE) == ["PLAY [all]", "TASK [Mine]", "PLAY RECAP"]
    assert (status, re.findall(r"^ok: \[(\w+)", output, re.MULTILINE)) == (2, ["mi250"])


def test_a_pipe_is_told_at_once_and_ctrl_c_keeps_the_reason_of_a_failure(hooked, write, tmp_path):
    playbook, *options = hooked({"fail": {"msg": "No scheduler."}})
    after = write("after.json", [{"raw": f"touch {tmp_path}/asleep; sleep 20"}])
    with start(playbook, *options, "-e", f"torchyard_after={after}") as process:
        assert any(line.startswith("Prepare") for line in process.stdout)
        while process.poll() is None and not (tmp_path / "asleep").exists():  # Python drops a Ctrl-C that meets a fork
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert (rest.count("No scheduler."), "torchyard build:" in rest) == (1, False), rest


@pytest.mark.parametrize("coloured", [True, False])
def test_a_terminal_shows_the_running_task_and_has_colour_unless_that_is_declined(hooked, coloured):
    ours, theirs = pty.openpty()
    variables = {"TERM": "xterm", **({} if coloured else {"NO_COLOR": "1"})}
    with start(*hooked({"name": "Drain", "raw": "sleep 1"}), output=theirs, variables=variables):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # the end of a terminal's output
            while block := os.read(ours, 4096):
                shown += block
    os.close(ours)
    assert (b"\rPrepare  [one] Drain (" in shown, b"\x1b" in shown) == (True, coloured), shown
