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


def test_like_hosts_share_a_row_and_the_commands_come_last(planned, verified, failed):
    fleet = {name: planned(warnings=["Unconfirmed pair."]) for name in [*NODES, "x", "y"]}
    outcomes = {**dict.fromkeys(NODES, verified), "x": failed, "y": failed}
    text = terminal.render(assemble("build", False, fleet, outcomes))
    assert re.search(r"x, y +failed .*\nnode\[001:120\] \(120\) +verified +gfx90a +2.8.0 +0.23.0 +ROCm 7.0.2", text)
    for once in ("Unconfirmed pair.", "The disk is full.", "Free some space.", "No space left", "build.log"):
        assert text.count(once) == 1
    assert text.splitlines()[-5:] == [
        "  Build     torch in 1 h 6 min, 30 of 40 cache hits (75%)",
        "  Passed    matmul, nms",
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
    listed = "  Passed    on cuda:[0:3]: CNN, FFT\n  Absent    MAGMA\n  Waived    on cuda:1: attention\n"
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
    assert re.search(r"a +planned +4 x Instinct MI210 +rocm-7.0 +node001 +yes +6.5 GB +60 GB +1.5", text)
    for part in ("The newest stack", "ROCm 7.0.2; gcc 11", "ROCm 5.4", "repo.example.org", "An official wheel"):
        assert part in text
        assert part in page.render(report)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.text(max_size=150), min_size=9, max_size=9), max_size=3))
def test_any_table_fits_and_cannot_drive_the_terminal(rows):
    for line in layout.table(["HEAD"] * 9, [*rows, ["\x1b[2J" + "wide " * 40] * 9]):
        assert len(line) <= 100
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", line)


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
