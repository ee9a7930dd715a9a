"""What the server serves. https://HOST/PATH is mirrored at http://127.0.0.1:8642/HOST/PATH."""

from __future__ import annotations

import hashlib
import importlib
import shutil
from pathlib import Path
from typing import Sequence
from urllib.request import urlopen

from . import images, packaging, tools
from .engine import LABEL, docker
from .state import CHECKOUT, MICROMAMBA, ROOT, SOURCES, WWW, LabError, digest, digest_files, locked, say

MINIATURE = WWW / "git/mini"
REAL_SOURCES = WWW / "git/real"
REAL_PROJECTS = ("pytorch", "vision", "audio")
MICROMAMBA_SHA256 = "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3"


def miniature() -> None:
    _publish("miniature", MINIATURE)
    _publish("official", WWW, digest_files(SOURCES / "official.py", SOURCES / "miniature"))
    for owner in ("pytorch", "ROCm"):
        link = WWW / "github.com" / owner
        link.parent.mkdir(exist_ok=True)
        if not link.is_symlink():
            link.symlink_to("../git/mini")


def vendor() -> None:
    tools.ensure(tools.PACKAGING)
    _publish("vendor", WWW, packaging.fingerprint())


def distro() -> None:
    tools.ensure(tools.PACKAGING)
    _publish("distro", WWW, packaging.fingerprint())


def micromamba() -> None:
    """Serve the official binary: the machine's own if it is that one, or else a download."""
    served = WWW / MICROMAMBA
    checksum = served.with_name(f"{served.name}.sha256")
    with locked("micromamba"):
        if checksum.exists():
            return
        candidates = (shutil.which("micromamba"), CHECKOUT / ".tools/micromamba")
        binaries = (Path(path).read_bytes() for path in candidates if path and Path(path).is_file())
        binary = next(filter(_is_official, binaries), None) or _download_micromamba()
        served.parent.mkdir(parents=True, exist_ok=True)
        served.write_bytes(binary)
        checksum.write_text(f"{MICROMAMBA_SHA256}\n")


def real_sources(projects: Sequence[str] = REAL_PROJECTS) -> None:
    """Turn Debian's sources of the real projects into git repositories, unless they are there."""
    unknown = sorted(set(projects) - set(REAL_PROJECTS))
    if unknown:
        raise LabError(f"There are no sources of {', '.join(unknown)}. Choose from {', '.join(REAL_PROJECTS)}.")
    with locked("real-sources"):
        missing = [project for project in projects if not (REAL_SOURCES / f"{project}.git").exists()]
        if missing:
            REAL_SOURCES.mkdir(parents=True, exist_ok=True)
            image = images.ensure("debian-13")
            say(f"making git repositories from Debian's sources of {' and '.join(missing)} (a few minutes)")
            volumes = (f"--volume={SOURCES / 'real'}:/mnt:ro,z", f"--volume={REAL_SOURCES}:/out:z")
            command = ("sh", "/mnt/make_repositories.sh", "/out", *missing)
            docker("run", "--rm", "--init", "--network", "host", "--label", LABEL, *volumes, image, *command)


def _publish(name: str, directory: Path, *inputs: str) -> None:
    """Call `lab.<name>.publish`, unless it has run with the same sources and inputs."""
    record = ROOT / "published" / name
    stamp = digest(digest_files(SOURCES / name, SOURCES / "packaging.py"), inputs)
    with locked(f"publish-{name}"):
        if record.exists() and record.read_text() == stamp:
            return
        say(f"publishing the {name} repositories")
        directory.mkdir(parents=True, exist_ok=True)
        importlib.import_module(f"lab.{name}").publish(directory)
        record.parent.mkdir(exist_ok=True)
        record.write_text(stamp)


def _is_official(binary: bytes) -> bool:
    return hashlib.sha256(binary).hexdigest() == MICROMAMBA_SHA256


def _download_micromamba() -> bytes:
    url = f"https://{MICROMAMBA}"
    remedy = f"Put the file from {url} on PATH as micromamba."
    say(f"downloading {url}")
    try:
        with urlopen(url, timeout=120) as answer:
            binary: bytes = answer.read()
    except OSError as error:
        raise LabError(f"micromamba could not be downloaded: {error}. {remedy}") from error
    if not _is_official(binary):
        raise LabError(f"The download of micromamba has the wrong checksum. {remedy}")
    return binary
