# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The files of one index: its pages in the form of PEP 503, and its requirements files. Paths are relative to it."""

from __future__ import annotations

from html import escape
from typing import Iterator, Mapping
from urllib.parse import quote

from .builds import Build, Entry, Wheel, slug, wheels_of

NEWEST = "requirements.txt"


def wheel_path(wheel: Wheel) -> str:
    return f"simple/{wheel['project']}/{wheel['name']}"


def sbom_path(entry: Entry) -> str:
    return f"sbom/{slug(entry['project'])}-{slug(entry['key'])}.cdx.json"


def provenance_path(entry: Entry) -> str:
    return f"provenance/{slug(entry['project'])}-{slug(entry['key'])}.intoto.json"


def requirements_path(number: int) -> str:
    return f"requirements-{number}.txt"


def files(builds: Mapping[int, Build]) -> Iterator[tuple[str, str]]:
    """Yield paths with their text, each after all that it names. The builds come by their numbers."""
    links: dict[str, dict[str, str]] = {}
    for wheel in (wheel for build in builds.values() for wheel in wheels_of(build)):
        # Quoted, since some servers take a + for a space.
        links.setdefault(wheel["project"], {})[wheel["name"]] = f"{quote(wheel['name'])}#sha256={wheel['sha256']}"
    for project, of_project in links.items():
        yield f"simple/{project}/index.html", _page(f"Links for {project}", of_project)
    yield "simple/index.html", _page("Projects", {project: f"{project}/" for project in links})
    for number, build in builds.items():
        yield requirements_path(number), _requirements(build)
    yield NEWEST, _requirements(builds[max(builds)])


def _page(title: str, links: Mapping[str, str]) -> str:
    anchors = "".join(f'<a href="{escape(links[text])}">{escape(text)}</a><br>\n' for text in sorted(links))
    head = f'<meta charset="utf-8"><meta name="pypi:repository-version" content="1.0"><title>{escape(title)}</title>'
    return f'<!DOCTYPE html>\n<html lang="en">\n<head>{head}</head>\n<body>\n{anchors}</body>\n</html>\n'


def _requirements(build: Build) -> str:
    return "".join(f"{it['project']}=={it['version']} --hash=sha256:{it['sha256']}\n" for it in wheels_of(build))
