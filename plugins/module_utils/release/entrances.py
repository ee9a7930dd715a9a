# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Enter the current release in each way that the manual shows, and see that it is that release."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..system import read_text
from .login import run_in_login
from .prefix import Prefix
from .state import flaws
from .verification import Check, warning

_SECONDS = 300.0
# Prints a line for each way: the environment whose Python it gives, or else the last thing that went wrong.
_WAYS = r"""
prefix=$1 modules=$2 name=$3 where='import sys; print(sys.prefix)'
by_activate() { . "$prefix/current/bin/activate" && python -c "$where"; }
by_python() { "$prefix/current/bin/python" -c "$where"; }
by_module() { module unload pytorch; module use "$modules" && module load "$name" && python -c "$where"; }
for way in activate python $(command -v module >/dev/null && echo module); do
    printf '\ntorchyard-way %s %s\n' "$way" "$("by_$way" 2>&1 | grep -a . | tail -n 1)"
done
"""


def check_entrances(prefix: Prefix, release: Path, user: str) -> list[Check]:
    found = flaws(prefix)
    if found:
        return [Check(name="links", ok=False, detail=flaw) for flaw in found]
    name = f"pytorch/{prefix.name}" if prefix.name else "pytorch"
    output = run_in_login(user, _WAYS, [str(prefix.path), str(prefix.plain.modulefiles.parent), name], _SECONDS)[1]
    gives = dict(re.findall(r"^torchyard-way (\w+) (.*)$", output, re.MULTILINE))
    current = prefix.path / "current"
    for way in ("activate", "python"):
        said = gives.get(way, output.strip().rpartition("\n")[2])
        if not _is_same(said, release):
            detail = f"{current}/bin/{way} does not give the Python of {release}, but: {said or 'nothing'}"
            return [Check(name="current", ok=False, detail=detail)]
    passed = Check(name="current", ok=True, detail=f"{current} gives the release, with and without activate")
    return [passed, _check_module(prefix, name, release, gives.get("module"))]


def _check_module(prefix: Prefix, name: str, release: Path, loaded: str | None) -> Check:
    """`loaded` is None where the login has no command `module`."""
    whole = rf'#%Module\n.*^prepend-path PATH "[^\n]*/{re.escape(release.name)}/bin"$'
    if not re.match(whole, read_text(prefix.path / "current/modulefile"), re.DOTALL | re.MULTILINE):
        return Check(name="module", ok=False, detail=f"{prefix.module()} does not put {release}/bin on PATH")
    if loaded is None:
        return Check(
            name="module",
            ok=True,
            detail="its file names the release; it was not loaded, because this login has no module command",
        )
    if _is_same(loaded, release):
        return Check(name="module", ok=True, detail=f"module load {name} gives the release")
    # The collection's files are right, and a site may choose another default.
    return warning(
        "module",
        f"module load {name} does not give the Python of {release}, but: {loaded or 'nothing'}. "
        f"Look for another {'module of that name' if prefix.name else 'default of that name, or load pytorch/current'}",
    )


def _is_same(path: str, other: Path) -> bool:
    return os.path.isabs(path) and os.path.realpath(path) == os.path.realpath(other)
