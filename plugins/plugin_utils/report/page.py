# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The report as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

import html
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import phrases
from .document import SHORT, HostReport, Report, group, is_forecast

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Markup(str):
    """HTML made by `tag`. Any other string is escaped on its way in."""


def tag(name: str, *children: str, css: str = "") -> Markup:
    inner = "".join(child if isinstance(child, Markup) else html.escape(str(child)) for child in children)
    attribute = f' class="{html.escape(css)}"' if css else ""
    return Markup(f"<{name}{attribute}>{inner}</{name}>")


def render(report: Report) -> str:
    hosts = report["hosts"]
    counts = (_badge(status, phrases.count_status(status, count)) for status, count in report["summary"].items())
    written = report["written"].replace("T", " ").replace("Z", " UTC")
    body = tag(
        "main",
        tag("h1", phrases.title(report)),
        tag("p", f"{phrases.count_hosts(len(hosts))}, {written}", css="quiet"),
        tag("p", *counts),
        *_section("Needs attention", _explanations(hosts, short=True)),
        *_section("Warnings and next steps", _notes(hosts)),
        *_section("Builds", _builds(hosts, is_forecast(report))),
        *_section("Other hosts", _explanations(hosts, short=False)),
    )
    return document(phrases.title(report), body)


def document(title: str, body: Markup) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"{tag('title', title)}\n<style>\n{style}</style>\n</head>\n{tag('body', body)}\n</html>\n"
    )


def _section(heading: str, cards: Iterable[Markup]) -> list[Markup]:
    content = list(cards)
    return [tag("section", tag("h2", heading), *content)] if content else []


def _badge(status: str, text: str) -> Markup:
    return tag("span", text, css=f"badge {'short' if status in SHORT else status}")


def _facts(pairs: Iterable[tuple[str, str]]) -> Markup:
    return tag("dl", *(part for label, text in pairs if text for part in (tag("dt", label), tag("dd", text))))


def _explanations(hosts: dict[str, HostReport], short: bool) -> Iterator[Markup]:
    def card(entry: HostReport) -> list[tuple[str, Markup]]:
        if (entry["status"] in SHORT) != short or (entry["plan"] and not entry["reason"]):
            return []
        evidence = "\n".join(phrases.evidence(entry))
        facts = [
            ("Stage", entry.get("stage", "")),
            *phrases.explanation(entry),
            ("Kind", _code((entry.get("diagnosis") or {}).get("kind"))),
            ("Evidence", tag("pre", evidence) if evidence else ""),
            ("Log", _code(entry.get("log"))),
        ]
        return [(entry["status"], _facts(facts))]

    for (status, facts), names in group(hosts, card).items():
        heading = tag("h3", _badge(status, status), phrases.fold_names(names))
        yield tag("article", heading, facts, css="short" if short else "")


def _code(text: str | None) -> str:
    return tag("code", text) if text else ""


def _notes(hosts: dict[str, HostReport]) -> Iterator[Markup]:
    for text, names in group(hosts, lambda entry: [*phrases.warnings(entry), *entry.get("todo", [])]).items():
        yield tag("article", tag("h3", phrases.fold_names(names)), tag("p", text), css="note")


def _builds(hosts: dict[str, HostReport], forecast: bool) -> Iterator[Markup]:
    for key, names in group(hosts, lambda entry: [entry["plan"]["key"]] if entry["plan"] else []).items():
        members = {name: hosts[name] for name in names}
        plan = members[names[0]]["plan"]
        builds = group(members, lambda entry: map(phrases.describe_build, entry.get("builds", [])))
        foreseen = phrases.outlook(members[names[0]]).get("lacks") or []
        facts = [
            ("Software", phrases.software(plan)),
            ("System", (plan["os"] or {}).get("release", "")),
            ("Inside", "\n".join(group(members, lambda entry: filter(None, [phrases.inside(entry["plan"])])))),
            ("Stack", plan["stack"]),
            ("Why", plan["why"]),
            ("Key", _code(key)),
            ("Builder", plan["builder"] or "none: nothing to compile"),
            ("Compiled", "\n".join(builds)),
            ("Lacks", max(map(phrases.lacks, members.values())) or "\n".join(foreseen)),
            ("Wheels", _code("\n".join(group(members, lambda entry: entry.get("wheels", []))))),
        ]
        build = f"{plan['image'] or 'torch ' + plan['torch']} for {phrases.target(plan)}"
        heading = tag("h3", build, tag("span", phrases.count_hosts(len(names)), css="quiet"))
        yield tag("article", heading, _facts(facts), _host_table(members, forecast))


def _host_table(hosts: dict[str, HostReport], forecast: bool) -> Markup:
    header = ("What a build would do",) if forecast else ("Release",)
    cells = _forecast_cells if forecast else _result_cells
    groups = group(hosts, lambda entry: [(_badge(entry["status"], entry["status"]), phrases.gpu(entry), *cells(entry))])
    head = tag("tr", *(tag("th", text) for text in ("Hosts", "Status", "GPU", *header)))
    rows = (tag("tr", *(tag("td", cell) for cell in (_unbroken(names), *row))) for row, names in groups.items())
    return tag("div", tag("table", tag("thead", head), tag("tbody", *rows)), css="scroll")


def _unbroken(names: list[str]) -> Markup:
    """A browser would break a name at a hyphen."""
    parts = phrases.fold_names(names).split(" ")
    return Markup(" ".join(tag("span", part, css="name") for part in parts))


def _forecast_cells(entry: HostReport) -> tuple[str, ...]:
    return (_facts(phrases.intentions(entry)),)


def _result_cells(entry: HostReport) -> tuple[str, ...]:
    release, checks = entry.get("release", {}), entry.get("verification", [])
    items = (tag("li", phrases.describe_check(check), css=phrases.outcome_of(check)) for check in checks)
    absent, waived = (phrases.checks_that(entry, outcome) for outcome in ("absent", "waived"))
    summary = f"{len(phrases.checks_that(entry, 'passed'))} of {len(checks) - len(absent) - len(waived)} passed"
    facts = [
        ("Release", _code(release.get("id"))),
        ("Lines", phrases.lines(entry)),
        ("Module", _code(phrases.module(entry))),
        ("Activate", _code(release.get("activate") and f"source {shlex.quote(release['activate'])}")),
        ("Python", _code(release.get("python"))),
        *((label, _code(text)) for label, text in phrases.container(entry)),
        ("Checks", tag("details", tag("summary", summary), tag("ul", *items)) if checks else ""),
        ("Untested", phrases.UNTESTED if entry["status"] == "built" else ""),
        ("Absent", phrases.name_checks(absent)),
        ("Waived", phrases.name_checks(waived)),
    ]
    return (_facts(facts),)
