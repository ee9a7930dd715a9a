# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judge a release: its binaries from outside, and what its own Python computes from inside."""

from __future__ import annotations

import json
import os
import pwd
from pathlib import Path
from typing import Any, Callable, Mapping, Sequence, TypedDict

from ..accounts import run_as
from ..gpu_code import UnreadableCodeError, missing_targets, targets_in
from ..inside.place import record_behind
from .layout import checkout_with_binaries
from .login import run_in_login
from .model import CORE, Member, Release

_MARK = "torchyard-check "
ACTIVATED = '. "$1/bin/activate" && exec python -c "$2"'
# Takes the scripts and their argument from its input, and runs them in a directory that goes away afterwards.
_START = """
import json, os, runpy, sys, tempfile
scripts, wanted = json.loads(sys.stdin.read())
with tempfile.TemporaryDirectory() as directory:
    os.chdir(directory)
    for name, text in scripts.items():
        with open(name, "wb") as script:
            script.write(text.encode())
    sys.path[0], sys.argv[1:] = directory, [json.dumps(wanted)]
    runpy.run_path(os.path.join(directory, "verify.py"), run_name="__main__")
"""
_DEVICE_MASKS = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")
_EMERGENCY_SECONDS = 300.0


class _Remark(TypedDict, total=False):
    outcome: str  # absent, waived or warning: the check did not pass, and does not stop the host


class Check(_Remark):
    name: str
    ok: bool
    detail: str


def warning(name: str, detail: str) -> Check:
    return Check(name=name, ok=True, detail=detail, outcome="warning")


def projects_of(release: Mapping[str, Any], core: Mapping[str, Member]) -> list[dict[str, Any]]:
    """Return what the script is to import and check, torch first. A container promises no versions."""
    return [{"name": name, **core[name], "planned": release.get(name)} for name in CORE] + [
        {"name": name, **member, "planned": None} for name, member in release.get("extensions", {}).items()
    ]


def check_binaries(path: Path, release: Release) -> list[Check]:
    checks: list[Check] = []
    for package, pattern in release["gpu_libraries"].items():
        try:
            in_checkout = checkout_with_binaries(release) if package == "torch" else None
            home, place = (Path(in_checkout), "") if in_checkout else (path, "lib/python*/site-packages/")
            found = targets_in(library for one in pattern.split() for library in home.glob(place + one))
            extension = release.get("extensions", {}).get(package)
            wanted = extension.get("archs", release["archs"]) if extension else release["archs"]
            missing = missing_targets(wanted, found, exact=not extension)
            ok, detail = not missing, f"code for {', '.join(found) or 'no GPU'}"
            if missing:
                detail += f", but none for {', '.join(missing)}"
        except UnreadableCodeError as error:
            ok, detail = False, str(error)
        checks.append({"name": f"{package} targets", "ok": ok, "detail": detail})
    for name in release.get("extensions", {}) if release["backend"] != "cpu" else ():
        if name in release["entries"] and name not in release["gpu_libraries"]:
            detail = "its wheel holds no GPU code; if it should, name the library in its `gpu_libraries`"
            checks.append(Check(name=f"{name} targets", ok=True, detail=detail, outcome="absent"))
    return checks


def check_system(path: Path, release: Release) -> list[Check]:
    """Name the image that a release runs in. Its interpreter is the only thing that knows where the system lies."""
    if "inside" not in release:
        return []
    python = path / "bin/python"
    record = record_behind(python)
    if not record:
        detail = (
            f"{python} leads into {release['inside']}, which is gone from this host. The build playbook repairs that"
        )
        return [Check(name="system", ok=False, detail=detail)]
    return [Check(name="system", ok=True, detail=f"{record['system']}, from {record['image']} with {record['digest']}")]


def run_script(
    entrance: Path, user: str, scripts: Mapping[str, str], wanted: Mapping[str, Any], timeout: float
) -> tuple[list[Check], str]:
    """Return the checks that the script made in a new login of the user, and its other output.

    `entrance` is the release's directory, or a link to it.
    """
    environment = wanted["environment"]
    masks = {name: {**environment["default"], **os.environ, **environment["set"]}.get(name) for name in _DEVICE_MASKS}
    restricted = any(value != environment["default"].get(name) for name, value in masks.items())
    wanted = {**wanted, "masks": masks, "device_count": 0 if restricted else wanted["device_count"]}
    given = json.dumps([scripts, {"path": str(entrance), **wanted}])
    return read_checks(*run_in_login(user, ACTIVATED, [str(entrance), _START], timeout, given))


def run_script_by(
    entry: Sequence[str], scripts: Mapping[str, str], wanted: Mapping[str, Any], timeout: float
) -> tuple[list[Check], str]:
    """The same behind a command such as `docker exec`, with whatever Python comes first there."""
    argv = [*entry, "sh", "-c", 'exec "$(command -v python || echo python3)" -B -c "$1"', "verify", _START]
    user = pwd.getpwuid(os.geteuid()).pw_name
    return read_checks(*run_as(user, argv, dict(os.environ), timeout, json.dumps([scripts, {**wanted, "masks": {}}])))


def run_for_rollback(
    run: Callable[[Mapping[str, Any], float], tuple[list[Check], str]], wanted: Mapping[str, Any], timeout: float
) -> tuple[list[Check], str]:
    """The wider checks only warn. They get a process of their own, so that no crash or hang holds up an emergency."""
    checks, output = run({**wanted, "parts": ["basic"]}, timeout)
    if wanted["mode"] == "device" and all(check["ok"] for check in checks):
        made = {check["name"] for check in checks}
        for check in run({**wanted, "parts": ["wider"]}, min(timeout, _EMERGENCY_SECONDS))[0]:
            if not check["ok"]:
                checks.append({**check, "ok": True, "outcome": "warning"})
            elif check["name"] not in made:
                checks.append(check)
    return checks, output


def read_checks(status: int, output: str) -> tuple[list[Check], str]:
    """Silence is no success: the script must end well and say that it came to its end."""
    checks: list[Check] = []
    other = []
    finished, running = False, None
    for line in output.splitlines():
        record = _record(line)
        if record is None:
            other.append(line)
        elif record.get("finished"):
            finished = True
        elif record.get("started"):
            running = str(record["started"])
        else:
            check = Check(name=str(record.get("name")), ok=record.get("ok") is True, detail=str(record.get("detail")))
            if record.get("outcome"):
                check["outcome"] = str(record["outcome"])
            checks.append(check)
            running = None if running == check["name"] else running
    if running or (all(check["ok"] for check in checks) and (status or not finished or not checks)):
        ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        last = next((line for line in reversed(other) if line.strip()), "it printed nothing")
        when = "during it" if running else "before the last check"
        checks.append({"name": running or "completion", "ok": False, "detail": f"Python {ending} {when}: {last}"})
    return checks, "\n".join(other)


def _record(line: str) -> dict[str, Any] | None:
    try:
        record = json.loads(line.partition(_MARK)[2])
    except ValueError:
        return None
    return record if isinstance(record, dict) else None
