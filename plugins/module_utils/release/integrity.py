# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Compare the wheels that were installed into a release with their RECORD files."""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Collection, Iterable, Mapping, NamedTuple, Sequence
from urllib.parse import unquote

from ..stored import StoredError, read_stored
from .prefix import INCOMING
from .verification import Check, warning

# Written after pip has run, as are the release's commands. A wheel may ship a file of such a name.
OWN_FILES = ("bin/activate", "bin/torchyard-venv", "constraints.txt", "modulefile", "pip.conf", "release.json")
_COMES_WITH_PYTHON = ("pip", "setuptools", "pkg_resources")
_FILES_NAMED = 5

Hashes = Mapping[str, str]  # as RECORD spells them, by the file's path. Some are empty


class Package(NamedTuple):
    info: Path
    name: str
    version: str
    url: str | None  # of the file that pip took it from; None if from an index, or with pip before 20.1


def check_files(path: Path, wheels: Iterable[str], commands: Iterable[str], waived: Iterable[str]) -> list[Check]:
    """`wheels` are the file names of those that are known to belong there. pip's own notes add any others."""
    present = [_package(info) for info in sorted(path.glob("lib/python*/site-packages/*.*-info"))]
    noted = {one.url.rpartition("/")[2] for one in present if one.url and f"/{INCOMING}/" in one.url}
    installed = {wheel: _installed_from(wheel, present, bool(noted)) for wheel in sorted({*wheels, *noted})}
    records = {wheel: _read_record(package.info) for wheel, package in installed.items() if package}
    # Of two wheels that ship one file, either may have been installed last.
    accepted = defaultdict(set)
    for hashes in filter(None, records.values()):
        for file, checksum in hashes.items():
            accepted[file].add(checksum)
    for name in (*OWN_FILES, *(f"bin/{command}" for command in commands)):
        accepted[os.path.normpath(path / name)].add("")

    checks, left_out, count = [], set(map(_normal, waived)), 0
    for wheel, package in installed.items():
        name, record = _name_and_version(wheel)[0], records.get(wheel)
        title, faults = f"files of {name}", []
        if _normal(title) in left_out:
            detail = "not compared, since deploy_waived_checks names it"
            checks.append(Check(name=title, ok=True, detail=detail, outcome="waived"))
        elif not package:
            others = " and ".join(one.info.name for one in present if one.name == name)
            faults = [f"{wheel} was replaced by {others}" if others else f"{wheel} was removed"]
        elif not record:
            faults = [f"{package.info / 'RECORD'} is missing or damaged"]
        else:
            faults = [fault for fault in (_fault(file, accepted[file]) for file in record) if fault]
            count += 1
        if faults:
            checks.append(Check(name=title, ok=False, detail=_listed(faults)))
    if all(check["ok"] for check in checks):
        checks.append(
            Check(name="files", ok=True, detail=f"the files of {count} wheels match their recorded checksums")
        )

    known = {*_COMES_WITH_PYTHON, *(_name_and_version(wheel)[0] for wheel in installed)}
    shipped = {os.path.dirname(file) for file in accepted}
    added = [one.info.stem for one in present if one.name not in known and str(one.info) not in shipped]
    if added:
        detail = (
            f"{path} also holds {', '.join(added)}. It stays there, but a new release gets it only if "
            "torchyard_packages lists it"
        )
        checks.append(warning("added packages", detail))
    return checks


def _normal(name: str) -> str:
    return re.sub(r"[-_.+! ]+", "_", name).lower()


def _name_and_version(stem: str) -> tuple[str, str]:
    name, version = [*stem.split("-"), ""][:2]
    return _normal(name), version


def _package(info: Path) -> Package:
    try:
        note = read_stored(info / "direct_url.json", {"url": str}, "")
    except StoredError:  # RECORD lists the file, so it is named later
        note = {"url": ""}
    return Package(info, *_name_and_version(info.stem), unquote(note["url"]) if note else None)


def _installed_from(wheel: str, present: Sequence[Package], pip_takes_notes: bool) -> Package | None:
    """The same version from an index is another package: it may have been built for other GPUs."""
    name, version = _name_and_version(wheel)
    for one in present:
        unknown = one.url == "" or (one.url is None and not pip_takes_notes)
        alike = (one.name, _normal(one.version)) == (name, _normal(version))
        if (one.url or "").endswith(f"/{wheel}") or (unknown and alike):
            return one
    return None


def _read_record(info: Path) -> Hashes | None:
    """Return the files other than bytecode, or None if RECORD cannot be whole."""
    try:
        text = (info / "RECORD").read_text(encoding="utf-8")
        rows = {row[0]: row[1] for row in csv.reader(io.StringIO(text)) if row}
    except (OSError, ValueError, IndexError, csv.Error):
        return None
    if not text.endswith("\n") or "\0" in text or f"{info.name}/RECORD" not in rows:
        return None
    return {os.path.normpath(info.parent / name): value for name, value in rows.items() if not name.endswith(".pyc")}


def _fault(file: str, accepted: Collection[str]) -> str | None:
    try:
        if not os.path.exists(file):
            return f"{file} is missing"
        if "" in accepted or (os.path.isfile(file) and any(_has(file, checksum) for checksum in accepted)):
            return None
    except OSError as error:
        return f"{file} cannot be read ({error.strerror})"
    return f"{file} was changed"


def _has(file: str, checksum: str) -> bool:
    algorithm, value = checksum.partition("=")[::2]
    if algorithm not in ("sha256", "sha384", "sha512"):
        return algorithm in hashlib.algorithms_guaranteed  # too weak for a wheel, and refused in FIPS mode
    found = hashlib.new(algorithm)
    with open(file, "rb") as stream:
        for block in iter(lambda: stream.read(1 << 20), b""):
            found.update(block)
    # pip copies the wheel's own spelling, and some tools write padding or hexadecimal digits.
    return value.rstrip("=") in (base64.urlsafe_b64encode(found.digest()).decode().rstrip("="), found.hexdigest())


def _listed(faults: Sequence[str]) -> str:
    more = len(faults) - _FILES_NAMED
    return ", ".join(faults[:_FILES_NAMED]) + (f", and {more} more" if more > 0 else "")
