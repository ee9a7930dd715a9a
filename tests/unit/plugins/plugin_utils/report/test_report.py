import json
import re
from html.parser import HTMLParser

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report import layout, page, terminal
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.document import assemble, short_hosts
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.files import save
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.phrases import fold_names
from hypothesis import given, settings
from hypothesis import strategies as st

NODES = [f"node{number:03}" for number in range(1, 121)]


def test_an_outcome_overrides_the_planner(planned, failed):
    fleet = {"a": planned(), "b": planned(), "c": planned(), "d": {"status": "skipped", "reason": "No GPU."}}
    outcomes = {"a": None, "b": failed, "c": {"status": "refused", "reason": "No sudo."}, "d": None, "e": None}
    report = assemble("build", False, fleet, outcomes)
    hosts = report["hosts"]
    assert [entry["status"] for entry in hosts.values()] == ["planned", "failed", "refused", "skipped", "failed"]
    assert [entry["plan"] is None for entry in hosts.values()] == [False, False, True, True, True]
    assert list(short_hosts(report)) == ["b", "c", "e"]
    assert "did not finish" in hosts["e"]["reason"]
    assert list(short_hosts(assemble("build", False, fleet, outcomes, deploys=True))) == ["a", "b", "c", "e"]
    assert report["summary"] == {"failed": 2, "refused": 1, "skipped": 1, "planned": 1}


def test_the_files_keep_the_fixed_format_and_no_secret(tmp_path, planned, failed):
    report = assemble("build", False, {"a": planned()}, {"a": failed})
    data, html = save(report, tmp_path / "new")
    stored = json.loads(data.read_text())
    assert stored["format"] == 1
    fixed = {"backend", "archs", "hsa_override", "torch", "vision", "rocm", "cuda", "python", "key", "builder"}
    assert fixed <= set(stored["hosts"]["a"]["plan"])
    assert "hunter2" not in data.read_text() + html.read_text() + terminal.render(report)
    assert sorted(path.name for path in data.parent.iterdir()) == ["history", "report.html", "report.json"]


@pytest.mark.parametrize(
    ("names", "limit", "text"),
    [
        (NODES, None, "node[001:120]"),
        (["n10", "n9", "n8", "n12", "login"], None, "login, n[8:10], n12"),
        (["g1.example.org", "g2.example.org", "g3.example.org"], None, "g[1:3].example.org"),
        (["n1", "n2", "n03"], None, "n1, n2, n03"),
        (["a", "b", *NODES], 2, "a, b and 120 more"),
    ],
)
def test_names_fold_into_ranges(names, limit, text):
    assert fold_names(names, limit) == text


def test_like_hosts_share_a_row_and_a_block_and_failures_come_last(planned, verified, failed):
    fleet = {name: planned(warnings=["Unconfirmed pair."]) for name in [*NODES, "x", "y"]}
    outcomes = {**dict.fromkeys(NODES, verified), "x": failed, "y": failed}
    text = terminal.render(assemble("build", False, fleet, outcomes))
    assert re.search(r"x, y +failed .*\nnode\[001:120\] \(120\) +verified +rocm-7.0 +4 x Instinct MI210", text)
    for once in ("Unconfirmed pair.", "The disk is full.", "Free some space.", "No space left", "build.log"):
        assert text.count(once) == 1
    *_head, good, bad = text.split("\n\n")
    assert bad.startswith("x, y: failed")
    assert good.splitlines() == [
        "node[001:120] (120): verified",
        "  Software  torch 2.8.0, torchvision 0.23.0, ROCm 7.0.2, Python 3.10",
        "  Compiled  torch in 1 h 6 min, 30 of 40 cache hits (75%)",
        "  Passed    2 checks",
        "  To do     Log in again.",
        "  Activate  source '/opt/my yard/activate'",
        "  Python    /opt/my yard/current/bin/python",
    ]


def test_what_is_absent_waived_or_only_warned_of_is_never_listed_as_passed(planned, verified):
    checks = [{"name": f"{name} on cuda:{index}", "ok": True} for name in ("CNN", "FFT") for index in range(4)]
    others = {"MAGMA": "absent", "attention on cuda:1": "waived", "JPEG": "warning"}
    checks += [{"name": name, "ok": True, "detail": "why", "outcome": outcome} for name, outcome in others.items()]
    report = assemble("rollback", False, {"a": planned()}, {"a": {**verified, "verification": checks}})
    assert "  Warning   JPEG: why\n" in terminal.render(report)
    listed = "8 checks, among them on cuda:[0:3]: CNN, FFT\n  Absent    MAGMA\n  Waived    on cuda:1: attention\n"
    assert listed in terminal.render(report)
    for text in ("8 of 9 passed", "<dt>Absent</dt><dd>MAGMA", "<dt>Waived</dt><dd>on cuda:1: att", "<p>JPEG: why"):
        assert text in page.render(report)


def test_a_release_that_failed_verification_is_not_offered(planned, verified):
    outcome = {**verified, "status": "failed", "verification": [{"name": "nms", "ok": False, "detail": "no kernel"}]}
    text = terminal.render(assemble("verify", False, {"a": planned()}, {"a": outcome}))
    assert "nms: no kernel" in text
    assert "source " not in text


@pytest.mark.parametrize(("playbook", "check_mode"), [("plan", False), ("build", True)])
def test_a_forecast_tells_the_whole_outlook(planned, playbook, check_mode):
    report = assemble(playbook, check_mode, {"a": planned()}, {"a": None})
    text = terminal.render(report)
    assert re.search(r"a +planned +rocm-7.0 +4 x Instinct MI210", text)
    needs = "about 1.5 h, 6.54 GB of downloads, 60 GB of disk, a reboot"
    for part in ("The newest stack", "ROCm 7.0.2; gcc 11", "ROCm 5.4", "repo.example.org", "An official wheel", needs):
        assert part in text
        assert part in page.render(report)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.text(max_size=150), min_size=9, max_size=9), max_size=3))
def test_no_table_can_drive_the_terminal(rows):
    for line in layout.Layout(79).table(["HEAD"] * 9, [*rows, ["\x1b[2J" + "wide " * 40] * 9]):
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", line)


@pytest.mark.parametrize("playbook", ["plan", "build"])
def test_at_no_width_is_a_name_or_a_version_broken(planned, verified, playbook):
    fleet = dict.fromkeys(["gpu-a.example.org", "gpu-b.example.org"], planned(stack="rocm7.2.4-torch2.13.0"))
    report = assemble(playbook, False, fleet, dict.fromkeys(fleet, verified if playbook == "build" else None))
    for width in range(40, 120):
        text = terminal.render(report, width=width)
        assert re.search(r"\ngpu-a.example.org,.* (planned|verified) +rocm7.2.4-torch2.13.0 ", text)
        assert [name for name in ("torchvision 0.23.0", "ROCm 7.0.2", "Python 3.10") if name not in text] == []
        assert width < 79 or max(map(len, text.splitlines())) <= width


def test_a_group_has_one_block_although_its_builder_needs_more(planned):
    fleet = {**dict.fromkeys(NODES, planned(outlook={"install": ["ROCm 7.0.2"], "hours": 0.4})), "node001": planned()}
    text = terminal.render(assemble("plan", False, fleet, dict.fromkeys(fleet)))
    assert text.count(": planned") == 1
    assert "  Installs  ROCm 7.0.2\n            node001: gcc 11\n" in text
    assert "  Needs     node[002:120]: about 0.4 h" in text


def test_only_what_this_run_compiled_is_said_to_be_compiled(planned, verified):
    def summary(started, *times):
        builds = [{"project": name, "seconds": 58, "built": time} for name, time in zip(("torch", "vision"), times)]
        report = assemble("build", False, {"a": planned()}, {"a": {**verified, "builds": builds}}, started=started)
        return terminal.render(report), page.render(report)

    text, html = summary("2026-03-02", "2026-03-01", "2026-03-03")
    assert ("Compiled  torchvision in 58 s\n" in text, "torch in 58 s" in text) == (True, False)
    assert "torch in 58 s, by an earlier run" in html
    assert "Compiled  nothing" in summary("2026-03-04", "2026-03-01", "2026-03-03")[0]


def test_verify_does_not_claim_to_have_built(planned, verified):
    text = terminal.render(assemble("verify", False, {"a": planned()}, {"a": {**verified, "status": "built"}}))
    assert "torchyard verify: 1 installed but untested\n" in text
    assert "  Untested  Nothing was computed" in text


def test_a_build_for_fifty_like_hosts_has_as_many_lines_as_for_one(planned, verified):
    def lines(names):
        report = assemble("build", False, dict.fromkeys(names, planned(["w"])), dict.fromkeys(names, verified))
        return len(terminal.render(report).splitlines())

    assert lines(NODES[:50]) == lines(NODES[:1])


def poisoned(value):
    if isinstance(value, dict):
        return {key: item if key == "status" else poisoned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [poisoned(item) for item in value]
    return value + '"><script src=x>' if isinstance(value, str) else value


@pytest.mark.parametrize("playbook", ["build", "plan"])
def test_the_page_keeps_text_as_text(planned, verified, failed, playbook):
    outcomes = {"<script>a": poisoned(verified), "<script>b": poisoned(failed)}
    html = page.render(assemble(playbook, False, dict.fromkeys(outcomes, poisoned(planned(["w"]))), outcomes))
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.extend([name, *dict(attributes)])
    parser.feed(html)
    assert "table" in tags
    assert not {"script", "src", "href"} & set(tags)
    assert "&lt;script&gt;a" in html


def test_the_page_shows_failures_first_and_one_card_per_build(planned, verified, failed):
    fleet = {"a": planned(), "b": planned(), "c": planned(key="fedcba9876543210")}
    html = page.render(assemble("build", False, fleet, {"a": verified, "b": verified, "c": failed}))
    assert html.index("No space left") < html.index("0123456789abcdef")
    assert html.count("0123456789abcdef") == html.count("fedcba9876543210") == html.count("30 of 40 cache hits") == 1
