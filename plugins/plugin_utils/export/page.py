# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The page that tells users which index is theirs, and how to install from it."""

from __future__ import annotations

import shlex
from html import escape
from typing import Iterable, Iterator, Mapping
from urllib.parse import unquote

from ...module_utils.redact import host_without_tls
from ..report.page import Markup, document, tag
from . import index
from .builds import Build, Kind, wheels_of

_TITLE = "PyTorch builds"
_TOOLKITS = {"rocm": "ROCm", "cuda": "CUDA", "cudnn": "cuDNN"}


def render(indexes: Mapping[str, Mapping[int, Build]], address: str) -> str:
    """`address` is the URL of the export's directory."""
    advice = "Find the index for your host, and run its command in a virtual environment. uv takes the same arguments."
    moved = f"The commands expect this directory at {address}. If it is elsewhere, change that address in them."
    sections = (_section(name, indexes[name], address) for name in sorted(indexes))
    return document(_TITLE, tag("main", tag("h1", _TITLE), tag("p", advice), tag("p", moved, css="quiet"), *sections))


def _section(name: str, builds: Mapping[int, Build], address: str) -> Markup:
    newest_first = reversed(list(builds.items()))
    return tag("section", tag("h2", name), *(_card(name, number, build, address) for number, build in newest_first))


def _card(name: str, number: int, build: Build, address: str) -> Markup:
    requirements = f"{name}/{index.requirements_path(number)}"
    links = [tag("li", _link(f"{name}/simple/index.html", "Wheels"), ", ", _link(requirements, "requirements"))]
    for entry in build["entries"]:
        sbom, provenance = (f"{name}/{path(entry)}" for path in (index.sbom_path, index.provenance_path))
        links.append(tag("li", f"{entry['project']}: ", _link(sbom, "SBOM"), ", ", _link(provenance, "provenance")))
    facts = {
        "For": _host(build["kind"]),
        "Holds": ", ".join(f"{wheel['project']} {wheel['version']}" for wheel in wheels_of(build)),
        "Needs": "\n".join(_needs(build)),
        "Lacks": "\n".join(build["lacks"]),
        "Install": tag("pre", _command(name, requirements, address)),
        "Files": tag("ul", *links),
    }
    rows = (part for label, text in facts.items() if text for part in (tag("dt", label), tag("dd", text)))
    return tag("article", tag("h3", f"Build {number}", tag("span", build["built"][:10], css="quiet")), tag("dl", *rows))


def _link(path: str, text: str) -> Markup:
    return Markup(f'<a href="{escape(path)}">{escape(text)}</a>')


def _command(name: str, requirements: str, address: str) -> str:
    """The file pins all that a release holds. Without --no-deps, uv would look for a torch that the host has."""
    trusted = host_without_tls(address)
    place = unquote(address.removeprefix("file://")) if address.startswith("file://") else address
    options = ["--index-url", f"{address}/{name}/simple", *(["--trusted-host", trusted] if trusted else [])]
    return shlex.join(["pip", "install", "--no-deps", *options, "-r", f"{place}/{requirements}"])


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))


def _host(kind: Kind) -> str:
    backend = {**_TOOLKITS, "cpu": "CPU only"}.get(kind["backend"], kind["backend"])
    python = kind["python"] and f"Python {kind['python']}"
    return _listed([" ".join([backend, *kind["archs"]]), kind["os"], kind["machine"], python])


def _needs(build: Build) -> Iterator[str]:
    kind = build["kind"]
    if kind["torch_is_installed"]:
        yield (
            f"torch {kind['torch']} and the other packages of the builder's Python, which the index does not hold. "
            "Make the environment from such a Python, with --system-site-packages."
        )
    if kind["backend"] != "cpu":
        yield "The GPU's driver, unless you compute only on the CPU."
    if kind["toolkit"]:
        versions = _listed(f"{_TOOLKITS.get(name, name)} {version}" for name, version in kind["toolkit"].items())
        where = "from the distribution" if kind["from_distribution"] else "with the libraries on the loader's path"
        yield f"{versions}, {where}."
    if packages := [*build["system_packages"], *build["toolkit_packages"]]:
        yield f"System packages: {_listed(packages)}."
    if kind["mpi"]:
        yield f"MPI: {kind['mpi']}."
    if build["glibc"] and not kind["os"]:
        yield f"glibc {build['glibc']} or newer."
