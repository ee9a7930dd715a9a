# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Give a system the host's accounts, under the host's numbers, since both write to the same directories."""

from __future__ import annotations

import grp
import os
import pwd
from contextlib import suppress
from typing import Iterable, Sequence


def account_lines(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the lines for /etc/passwd and for /etc/group."""
    accounts = [account for account in map(pwd.getpwnam, sorted(set(names))) if account.pw_uid]
    members: dict[int, list[str]] = {}
    for account in accounts:
        for gid in os.getgrouplist(account.pw_name, account.pw_gid):
            members.setdefault(gid, []).append(account.pw_name)
    primary = {account.pw_gid for account in accounts}
    groups = []
    for gid in sorted(members.keys() - {0}):
        with suppress(KeyError):  # a group may have no name
            # The system has its own video and render, with other numbers.
            name = ("" if gid in primary else "host-") + grp.getgrgid(gid).gr_name
            groups.append(f"{name}:x:{gid}:{','.join(members[gid])}")
    return [f"{one.pw_name}:x:{one.pw_uid}:{one.pw_gid}::{one.pw_dir}:/bin/bash" for one in accounts], groups


def with_lines(text: str, lines: Sequence[str]) -> str:
    """The host's come first, so that a number gets the host's name. They replace those of the same name."""
    names = {line.partition(":")[0] for line in lines}
    return "".join(
        f"{line}\n" for line in (*lines, *(x for x in text.splitlines() if x.partition(":")[0] not in names))
    )
