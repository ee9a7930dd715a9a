# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Act as another user without Ansible's become_user, which needs setfacl."""

from __future__ import annotations

import os
import pwd
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Mapping, Sequence

SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


def switch_to(user: str) -> None:
    """Take on the user's identity for good, with the groups that a new login would have."""
    account = pwd.getpwnam(user)
    if os.geteuid() == 0:
        os.initgroups(account.pw_name, account.pw_gid)
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
    elif os.geteuid() != account.pw_uid:
        raise PermissionError(f"only root can act as {user}; let Ansible become root")
    os.umask(0o022)


@contextmanager
def acting_as(user: str) -> Iterator[None]:
    """Touch files as the user for a while, since NFS may take root for nobody."""
    account = pwd.getpwnam(user)
    if os.geteuid() != 0 or account.pw_uid == 0:
        yield
        return
    groups, gid = os.getgroups(), os.getegid()
    os.initgroups(account.pw_name, account.pw_gid)
    os.setegid(account.pw_gid)
    os.seteuid(account.pw_uid)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(gid)
        os.setgroups(groups)


def as_user_or_root(user: str, change: Callable[[], object]) -> None:
    """Make a change as the user, or as root where the user may not, as in a prefix that root made."""
    try:
        with acting_as(user):
            change()
    except PermissionError:
        if os.geteuid() != 0:
            raise
        change()


def own_directory(user: str, path: Path) -> None:
    """Create a directory for the user, unless it is there."""

    def create() -> None:
        path.mkdir(parents=True, exist_ok=True)
        account = pwd.getpwnam(user)
        os.chown(path, account.pw_uid, account.pw_gid if os.geteuid() == 0 else -1)

    if not path.is_dir():
        as_user_or_root(user, create)


def login_environment(user: str) -> dict[str, str]:
    """Return the few variables that a login starts with."""
    account = pwd.getpwnam(user)
    # Without root, compilers and drivers often come from directories that only the login's PATH names.
    path = os.environ.get("PATH", SYSTEM_PATH) if os.geteuid() == account.pw_uid else SYSTEM_PATH
    return {"HOME": account.pw_dir, "USER": user, "LOGNAME": user, "PATH": path}


def run_as(
    user: str, argv: Sequence[str], env: Mapping[str, str] | None = None, timeout: float | None = None, stdin: str = ""
) -> tuple[int, str]:
    """Run a command as after a new login of the user, and return its exit status and all that it printed."""
    # A file, not a pipe: a process that hangs in a GPU driver cannot be killed, and would hold a pipe open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as given:
        given.write(stdin.encode())
        given.seek(0)
        try:
            process = subprocess.Popen(
                argv,
                cwd="/",
                env={**login_environment(user), **(env or {})},
                stdin=given,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                preexec_fn=partial(switch_to, user),
            )
        except (OSError, KeyError, subprocess.SubprocessError) as error:
            return 127, f"Cannot run {argv[0]} as {user}: {error}"
        try:
            status, ending = process.wait(timeout), ""
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            status, ending = 124, f"\nEnded after {timeout:g} seconds."
        output.seek(0)
        return status, output.read().decode(errors="replace") + ending
