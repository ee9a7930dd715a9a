# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The summary that is printed at the end of a run: a table, and then one block for each group of like hosts."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from pathlib import Path

from . import phrases
from .document import SHORT, HostReport, Report, group, is_forecast
from .layout import WIDTH, Layout, verbatim

_MEASURES = re.compile(r"load on |fabric$|MNIST on |\S+\.py\b")  # checks that are run for their figures
_NAMES_IN_ROW = 4
_NAMES_IN_HEADING = 12
_MEASURED_HOSTS = 8
_LABELS = (
    *("Software", "Why", "Inside", "Builder", "Installs", "Removes", "Needs", "Contacts", "Compiled", "Lacks"),
    *("Faster", "Passed", "Untested", "Absent", "Waived", "Measured", "Lines", "Warning"),
    *(
        "Reason",
        "Cause",
        "Fix",
        "Check",
        "Evidence",
        "Log",
        "To do",
        "Module",
        "Activate",
        "Python",
        "Enter",
        "Jupyter",
    ),
)
_FASTER = "An official wheel would do: set torchyard_method: prebuilt."
_LISTS = {"Installs": "; ", "Removes": "; ", "Contacts": ", "}
_TO_COPY = ("Log", "Module", "Activate", "Python", "Enter", "Jupyter")

Hosts = dict[str, HostReport]
Fact = tuple[str, str]
Paint = Callable[[str, str], str]  # text, and the status that gives its colour


def render(
    report: Report, page: Path | None = None, width: int = WIDTH, paint: Paint = lambda text, status: text
) -> str:
    """The hosts that need attention come last, where they stay on the screen."""
    hosts, layout = report["hosts"], Layout(width)
    counts = (paint(phrases.count_status(status, count), status) for status, count in report["summary"].items())
    blocks = [[f"{phrases.title(report)}: {', '.join(counts) or 'no hosts'}"], _table(hosts, layout) if hosts else []]
    groups = group(hosts, _likeness)
    shared = _shared_warnings(hosts, groups.values())
    facts_of = partial(_facts, forecast=is_forecast(report), told_apart=shared.keys())
    for text, names in shared.items():
        blocks.append(layout.paragraph(f"Warning for {phrases.fold_names(names, _NAMES_IN_ROW)}: {text}", rest="  "))
    for names in sorted(groups.values(), key=lambda names: hosts[names[0]]["status"] in SHORT):
        members, status = {name: hosts[name] for name in names}, hosts[names[0]]["status"]
        if body := list(_block(members, facts_of, layout)):
            heading = layout.paragraph(f"{_names(names, _NAMES_IN_HEADING)}: {status}")
            blocks.append([*(paint(line, status) for line in heading), *body])
    blocks.append([f"Report: {page}"] if page else [])
    return "\n" + "\n\n".join("\n".join(block) for block in blocks if block)


def _table(hosts: Hosts, layout: Layout) -> list[str]:
    rows = group(hosts, lambda entry: [(entry["status"], phrases.stack(entry), phrases.gpu(entry))])
    cells = [(_names(names, _NAMES_IN_ROW), *values) for values, names in rows.items()]
    return layout.table(("HOSTS", "STATUS", "STACK", "GPU"), cells)


def _names(names: list[str], limit: int) -> str:
    return phrases.fold_names(names, limit) + (f" ({len(names)})" if len(names) > 2 else "")


def _likeness(entry: HostReport) -> list[tuple[object, ...]]:
    """Hosts with one problem belong together, whatever they were to get."""
    key = entry["plan"]["key"] if entry["plan"] and entry["status"] not in SHORT else None
    return [(entry["status"], key, *phrases.explanation(entry))]


def _shared_warnings(hosts: Hosts, groups: Iterable[list[str]]) -> dict[str, list[str]]:
    """Those that would be repeated, because they concern hosts of several groups."""
    place = {name: position for position, names in enumerate(groups) for name in names}
    warned = group(hosts, phrases.warnings)
    return {text: names for text, names in warned.items() if len({place[name] for name in names}) > 1}


def _block(hosts: Hosts, facts_of: Callable[[HostReport], Iterator[Fact]], layout: Layout) -> Iterator[str]:
    """Say each fact once. One that holds for only some of the hosts names them."""
    told: dict[str, dict[tuple[str, ...], list[str]]] = {label: {} for label in _LABELS}
    for (label, text), names in group(hosts, facts_of).items():
        if text:
            told[label].setdefault(tuple(names), []).append(text)
    for label, audiences in told.items():
        items = []
        for audience in sorted(audiences, key=len, reverse=True):
            whose = "" if len(audience) == len(hosts) else f"{phrases.fold_names(audience, _NAMES_IN_HEADING)}: "
            texts = [_LISTS[label].join(audiences[audience])] if label in _LISTS else audiences[audience]
            items.append([whose + text for text in texts])
        if label == "Measured" and len(items) > _MEASURED_HOSTS:
            items[_MEASURED_HOSTS:] = [["The report has the figures of the other hosts."]]
        texts = [text for item in items for text in item]
        if label in _TO_COPY:
            yield from (verbatim(label, text) for text in texts)
        elif label == "Evidence":  # a compiler marks a place in the line above
            lines = "\n".join(texts).splitlines()
            yield from (verbatim("" if number else label, line) for number, line in enumerate(lines))
        elif label in ("Warning", "To do", "Check"):
            yield from (line for text in texts for line in layout.labelled(label, text))
        else:
            yield from layout.labelled(label, "\n".join(texts))


def _facts(entry: HostReport, forecast: bool, told_apart: Container[str]) -> Iterator[Fact]:
    if entry["plan"]:
        yield "Software", phrases.software(entry["plan"])
        yield from _intentions(entry) if forecast else ()
    if entry["status"] not in SHORT:
        yield from _results(entry)
        yield from _entrances(entry)
    yield "Lines", phrases.lines(entry)
    yield from (("Warning", text) for text in phrases.warnings(entry) if text not in told_apart)
    yield from _trouble(entry)
    yield from (("To do", sentence) for sentence in entry.get("todo", []))


def _intentions(entry: HostReport) -> Iterator[Fact]:
    plan, ahead = entry["plan"], phrases.outlook(entry)
    yield "Why", plan["why"]
    yield "Inside", phrases.inside(plan)
    yield "Builder", f"{plan['builder']}, for {phrases.target(plan)}" if plan["builder"] else "none: nothing to compile"
    yield "Needs", phrases.needs(entry)
    yield "Lacks", phrases.name_lacks(ahead.get("lacks") or [])
    yield "Faster", _FASTER if ahead.get("prebuilt_hint") else ""
    for label, field in {"Installs": "install", "Removes": "remove", "Contacts": "servers"}.items():
        for item in ahead.get(field) or []:  # the line Software has named torch and torchvision
            yield label, "a new release" if item.startswith(("torch ", "torchvision ")) else item


def _results(entry: HostReport) -> Iterator[Fact]:
    builds = entry.get("builds", [])
    if fresh := [build for build in builds if not build.get("reused")]:
        yield from (("Compiled", phrases.describe_build(build)) for build in fresh)
        yield "Lacks", phrases.name_lacks(phrases.lacks({"builds": fresh}).splitlines())
    elif builds:
        yield "Compiled", "nothing: the wheels were in the wheelhouse"
    yield "Passed", phrases.passed(entry)
    yield "Untested", phrases.UNTESTED if entry["status"] == "built" else ""
    for outcome in ("absent", "waived"):
        yield outcome.capitalize(), phrases.name_checks(phrases.checks_that(entry, outcome))
    measured = (check for check in entry.get("verification", []) if _MEASURES.match(str(check["name"])))
    yield from (("Measured", phrases.describe_check(check)) for check in measured)


def _entrances(entry: HostReport) -> Iterator[Fact]:
    if release := entry.get("release"):
        yield "Module", phrases.module(entry)
        yield "Activate", f"source {shlex.quote(release['activate'])}" if release.get("activate") else ""
        yield "Python", release.get("python", "")
    yield from phrases.container(entry)


def _trouble(entry: HostReport) -> Iterator[Fact]:
    sentences = phrases.explanation(entry)
    said = "\n".join(text for label, text in sentences)
    yield from sentences
    yield "Evidence", "\n".join(line for line in phrases.evidence(entry) if line not in said)
    yield "Log", entry["log"] if entry.get("log", "") not in said else ""
