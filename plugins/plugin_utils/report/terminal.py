# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The report as it is printed at the end of a run."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterable, Iterator

from . import phrases
from .document import SHORT, HostReport, Report, group, is_forecast
from .layout import labelled, paragraph, table, verbatim
from .phrases import NOTHING

_MEASURES = re.compile(r"load on |fabric$|MNIST on |\S+\.py\b")  # checks that are run for their figures
_NAMES_IN_ROW = 4
_NAMES_IN_HEADING = 12


def render(report: Report, files: Iterable[str] = ()) -> str:
    """The table, then whatever needs sentences. What the user types next comes last."""
    hosts = report["hosts"]
    counts = ", ".join(f"{count} {status}" for status, count in report["summary"].items())
    blocks = [[f"{phrases.title(report)}: {counts or 'no hosts'}"]]
    if is_forecast(report):
        header = ("GPU", "STACK", "BUILDER", "REBOOT", "DOWNLOAD", "DISK", "HOURS")
        blocks += [_table(hosts, header, _forecast_cells), *_intentions(hosts)]
    else:
        blocks.append(_table(hosts, ("TARGET", "TORCH", "VISION", "TOOLKIT", "PYTHON", "BUILDER"), _result_cells))
    blocks += [*_warnings(hosts), *_reasons(hosts), [verbatim("Report", path) for path in files], *_releases(hosts)]
    return "\n" + "\n\n".join("\n".join(block) for block in blocks if block)


def _table(
    hosts: dict[str, HostReport], header: tuple[str, ...], cells: Callable[[HostReport], tuple[str, ...]]
) -> list[str]:
    def row(entry: HostReport) -> list[tuple[str, ...]]:
        return [(entry["status"], *(cells(entry) if entry["plan"] else [NOTHING] * len(header)))]

    rows = [(_names(names, _NAMES_IN_ROW), *values) for values, names in group(hosts, row).items()]
    return table(("HOSTS", "STATUS", *header), rows)


def _forecast_cells(entry: HostReport) -> tuple[str, ...]:
    plan = entry["plan"]
    return (phrases.gpu(entry), plan["stack"] or NOTHING, plan["builder"] or NOTHING, *phrases.costs(entry))


def _result_cells(entry: HostReport) -> tuple[str, ...]:
    plan = entry["plan"]
    cells = phrases.target(plan), plan["torch"], plan["vision"], phrases.toolkit(plan), plan["python"], plan["builder"]
    return tuple(cell or NOTHING for cell in cells)


def _names(names: list[str], limit: int = _NAMES_IN_HEADING) -> str:
    return phrases.fold_names(names, limit) + (f" ({len(names)})" if len(names) > 2 else "")


def _by_audience(groups: dict[tuple[str, str], list[str]]) -> Iterator[list[str]]:
    """Print each labelled sentence once, under the hosts that it holds for."""
    blocks: dict[tuple[str, ...], list[str]] = {}
    for (label, text), names in groups.items():
        blocks.setdefault(tuple(names), []).extend(labelled(label, text))
    for audience, lines in blocks.items():
        yield [*paragraph(f"{_names(list(audience))}:"), *lines]


def _intentions(hosts: dict[str, HostReport]) -> Iterator[list[str]]:
    # Build by build, since a reader wants all that concerns one kind of host in one place.
    for names in group(hosts, lambda entry: [entry["plan"]["key"]] if entry["plan"] else []).values():
        yield from _by_audience(group({name: hosts[name] for name in names}, phrases.intentions))


def _warnings(hosts: dict[str, HostReport]) -> Iterator[list[str]]:
    return _by_audience(group(hosts, lambda entry: [("Warning", text) for text in phrases.warnings(entry)]))


def _reasons(hosts: dict[str, HostReport]) -> Iterator[list[str]]:
    groups = group(hosts, lambda entry: [(entry["status"], tuple(phrases.explanation(entry)))])
    for (status, sentences), names in groups.items():
        if not sentences:
            continue
        lines = paragraph(f"{_names(names)} {status}:")
        for label, text in sentences:
            lines += labelled(label, text)
        first = hosts[names[0]]
        said = "\n".join(text for label, text in sentences)
        lines += labelled("Evidence", "\n".join(line for line in phrases.evidence(first) if line not in said))
        if first.get("log") and first["log"] not in said:
            lines.append(verbatim("Log", first["log"]))
        yield lines


def _releases(hosts: dict[str, HostReport]) -> Iterator[list[str]]:
    for lines, names in group(hosts, lambda entry: [tuple(_release_lines(entry))]).items():
        if not lines:
            continue
        yield [*paragraph(f"{_names(names)}:"), *lines]


def _release_lines(entry: HostReport) -> Iterator[str]:
    usable = entry["status"] not in SHORT
    measured = [check for check in entry.get("verification", []) if _MEASURES.match(str(check["name"]))]
    if usable:
        yield from labelled("Build", "\n".join(map(phrases.describe_build, entry.get("builds", []))))
        yield from labelled("Lacks", phrases.lacks(entry))
        for outcome in ("passed", "absent", "waived"):
            yield from labelled(outcome.capitalize(), phrases.name_checks(phrases.checks_that(entry, outcome)))
        yield from labelled("Measured", "\n".join(map(phrases.describe_check, measured)))
    yield from labelled("Lines", phrases.lines(entry))
    for sentence in entry.get("todo", []):
        yield from labelled("To do", sentence)
    release = entry.get("release", {}) if usable else {}
    if release and phrases.module(entry):
        yield verbatim("Module", phrases.module(entry))
    if release.get("activate"):
        yield verbatim("Activate", f"source {shlex.quote(release['activate'])}")
    if release.get("python"):
        yield verbatim("Python", release["python"])
    yield from (verbatim(label, text) for label, text in phrases.container(entry))
