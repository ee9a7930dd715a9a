"""Give a Python that was started bare, by an IDE or a scheduler, what `activate` would have given it.

Placed here by torchyard.gpu (role deploy). Runs on Python 3.6 and later.
"""

import json
import os
import sys

_RESTARTED = "TORCHYARD_RESTARTED"


def enter(settings: str) -> None:
    release = json.loads(settings)
    os.environ.update(release["set"])
    for name, value in release["default"].items():
        os.environ.setdefault(name, value)
    is_this_release = os.path.realpath(sys.prefix) == os.path.realpath(release["path"])
    _put_on("PATH", [os.path.join(release["path"], "bin")] * is_this_release + release["programs"])

    # The loader reads its path only at start-up. And a Python started through `current` would take
    # later imports and child processes from whichever release is current by then.
    needs_libraries = _put_on("LD_LIBRARY_PATH", release["libraries"])
    came_by_link = is_this_release and sys.prefix != release["path"]
    if (needs_libraries or came_by_link) and os.environ.get(_RESTARTED) != str(os.getpid()) and _is_plain_python():
        python = os.path.join(release["path"], "bin", "python") if is_this_release else sys.executable
        with open("/proc/self/cmdline", "rb") as command_line:
            arguments = command_line.read().split(b"\0")[1:-1]
        os.environ[_RESTARTED] = str(os.getpid())
        os.execv(python, [os.fsencode(python), *arguments])


def _put_on(variable: str, directories: "list[str]") -> bool:
    """Put directories at the front of a search path, and tell whether any was missing."""
    present = [entry for entry in os.environ.get(variable, "").split(":") if entry]
    missing = [directory for directory in directories if directory not in present]
    if missing:
        os.environ[variable] = ":".join(missing + present)
    return bool(missing)


def _is_plain_python() -> bool:
    """A program that embeds Python must not be replaced by it."""
    return os.path.realpath("/proc/self/exe") == os.path.realpath(sys.executable)
