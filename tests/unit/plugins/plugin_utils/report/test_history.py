import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.document import assemble
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.files import save
from planning.playbooks import play


def run(directory, day, keep=2, playbook="build", check=False, reason="No route."):
    report = assemble(playbook, check, {}, {"a": {"status": "unreachable", "reason": reason}})
    return save({**report, "written": f"2026-01-{day:02}T10:00:00Z"}, directory, keep)


def days(directory, kind="build"):
    """Those of the reports that are kept whole."""
    files = sorted(directory.glob(f"history/*Z-{kind}-????????.json"))
    assert [path.with_suffix(".html") for path in files] == sorted(directory.glob(f"history/*Z-{kind}-????????.html"))
    return [int(json.loads(path.read_text())["written"][8:10]) for path in files]


@pytest.mark.parametrize(("keep", "kept"), [(0, [5]), (2, [3, 4, 5]), (6, [1, 2, 3, 4, 5]), (None, [1, 2, 3, 4, 5])])
def test_the_oldest_go_and_the_newest_keeps_its_path(tmp_path, keep, kept):
    for day in range(1, 6):
        newest = run(tmp_path, day, keep)
    assert days(tmp_path) == kept
    assert newest == (tmp_path / "report.json", tmp_path / "report.html")
    for path in newest:
        assert max(tmp_path.glob(f"history/*{path.suffix}")).read_bytes() == path.read_bytes()


def test_other_playbooks_and_dry_runs_push_no_build_out(tmp_path):
    run(tmp_path, 1)
    for day in range(2, 7):
        run(tmp_path, day, playbook="verify")
        run(tmp_path, day, check=True)
    assert [days(tmp_path, kind) for kind in ("build", "verify", "build-check")] == [[1], [4, 5, 6], [4, 5, 6]]


def test_runs_in_the_same_second_are_all_kept(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: run(tmp_path, 1, keep=9, reason=f"Run {number}."), range(8)))
    assert days(tmp_path) == [1] * 8


def test_the_report_of_a_version_without_a_history_is_kept(tmp_path):
    run(tmp_path, 1)
    shutil.rmtree(tmp_path / "history")
    run(tmp_path, 2)
    assert days(tmp_path) == [1, 2]


@pytest.mark.parametrize("text", ["", '{"form', "[]", '{"playbook": "../x", "check_mode": false, "written": "1"}'])
def test_what_is_no_report_is_not_kept(tmp_path, text):
    for name in ("report.json", "report.html"):
        (tmp_path / name).write_text(text)
    run(tmp_path, 1)
    assert len(list(tmp_path.glob("history/*"))) == 2


def test_the_users_own_files_stay(tmp_path):
    run(tmp_path, 1)
    (first,) = tmp_path.glob("history/*.json")
    copy = shutil.copy(first, first.with_stem(f"{first.stem}-audited"))
    run(tmp_path, 2, keep=0)
    assert (days(tmp_path), copy.exists()) == ([2], True)


def test_a_history_that_cannot_be_written_costs_no_report(tmp_path, capsys):
    (tmp_path / "history").write_text("mine")
    assert run(tmp_path, 1)[0].is_file()
    assert (tmp_path / "history").read_text() == "mine"
    assert "Earlier reports cannot be kept" in capsys.readouterr().err


@pytest.mark.parametrize(("limit", "left"), [("1", 2), ("many", 32)])
def test_a_playbook_keeps_to_the_setting_and_deletes_nothing_for_a_mistyped_one(tmp_path, limit, left):
    for day in range(1, 32):
        run(tmp_path / "reports", day, None, "plan")
    (tmp_path / "hosts").write_text("new torchyard_os=ubuntu-22.04 torchyard_archs=gfx90a")
    options = ["-e", f"torchyard_keep_reports={limit} ansible_ssh_executable=/bin/false"]
    _, output = play("playbooks/plan.yml", "-i", tmp_path / "hosts", *options)
    assert len(days(tmp_path / "reports", "plan")) == left, output
