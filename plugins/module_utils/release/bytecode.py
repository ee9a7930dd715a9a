# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Compile a release's Python files ahead of time, since its users cannot write there. pip would use one core."""

from __future__ import annotations

import json
import re
import zipfile
from pathlib import Path
from typing import Iterable

from ..accounts import run_as
from ..diagnosis.explanation import explain
from ..resources import usable_cpus
from .prefix import ReleaseError

_MOST_PROCESSES = 8  # the host may be running jobs
# Run by the release's Python. Like pip, it passes over a file that does not compile, such as one for a newer Python.
# It uses no pool, because a pool needs /dev/shm.
_COMPILE = """
import compileall, glob, json, multiprocessing, os, sys
release, count, names = json.loads(sys.stdin.read())
def work(share):
    for site in glob.glob(os.path.join(glob.escape(release), "lib", "python*", "site-packages")):
        for name in share:
            compileall.compile_file(os.path.join(site, name), force=True, quiet=2)
workers = [multiprocessing.get_context("fork").Process(target=work, args=[names[n::count]]) for n in range(count)]
for worker in workers:
    worker.start()
for worker in workers:
    worker.join()
sys.exit(next(("A process ended with status %d." % one.exitcode for one in workers if one.exitcode), 0))
"""


def compile_wheels(path: Path, owner: str, wheels: Iterable[str]) -> None:
    """Write the bytecode of the wheels that are installed in the environment at `path`."""
    names = sorted({name for wheel in wheels for name in _sources(wheel)})
    if not names:
        return
    request = json.dumps([str(path), min(usable_cpus(), _MOST_PROCESSES), names])
    status, output = run_as(owner, [str(path / "bin/python"), "-IS", "-Wignore", "-c", _COMPILE], stdin=request)
    if status:
        raise ReleaseError(explain("The release's Python files could not be compiled.", output))


def _sources(wheel: str) -> list[str]:
    """Return paths in site-packages. Test suites are left out: they are large, and programs do not import them."""
    with zipfile.ZipFile(wheel) as archive:
        names = [re.sub(r"^[^/]+\.data/(purelib|platlib)/", "", name) for name in archive.namelist()]
    return [name for name in names if name.endswith(".py") and "tests" not in name.split("/")]
