"""Bringing the lab up, in whole or in part, and taking it down."""

from __future__ import annotations

from functools import partial
from typing import Callable, Sequence

from . import engine, hosts, images, mirrors, networks, server, tools
from .machine import guests
from .state import MARK, REAL, ROOT, LabError, as_root, run, say


def _server() -> None:
    tools.ensure(["git"])
    server.start()


PARTS: dict[str, Callable[[], object]] = {
    "engine": engine.address,
    "server": _server,
    "micromamba": mirrors.micromamba,
    "miniature": mirrors.miniature,
    "vendor": mirrors.vendor,
    "distro": mirrors.distro,
    **{name: partial(images.ensure, name) for name in images.NAMES},
}
DEFAULT_PARTS = ("engine", "server", "miniature", *(() if REAL else ("micromamba", "vendor", "distro")))
# All that the lab writes.
STATE = (
    "cache",
    "docker",
    "exchange",
    "gnupg",
    "gpus",
    "locks",
    "machines",
    "published",
    "server.log",
    "server.pid",
    "ssh",
    "www",
)


def up(parts: Sequence[str] = ()) -> None:
    """Bring up the named parts, or everything but the images, which are built when a host needs them."""
    unknown = [part for part in parts if part not in PARTS]
    if unknown:
        raise LabError(f"The lab has no part {unknown[0]!r}. Choose from {', '.join(PARTS)}.")
    for part in parts or DEFAULT_PARTS:
        PARTS[part]()


def down() -> None:
    """End the lab's processes. Containers are stopped, and keep their files."""
    if engine.answering() and hosts.names():
        engine.docker("stop", *hosts.names())
    guests.remove_all()
    server.stop()
    engine.stop()
    if MARK.exists() and (ROOT / "gnupg").exists():
        run(["gpgconf", "--homedir", ROOT / "gnupg", "--kill", "all"])


def clean() -> None:
    """Remove the lab's hosts, images and files. System packages stay."""
    if engine.answering():
        for name in hosts.names():
            hosts.remove(name)
        for name in networks.names():
            networks.remove(name)
        images.remove_all()
    down()
    if MARK.exists():
        engine.unmount()
        # The engine and the containers wrote some of it as root.
        run(as_root(["rm", "-rf", "--one-file-system", *(ROOT / name for name in STATE), MARK]))
        say(f"removed the lab's files from {ROOT}")
        if not any(ROOT.iterdir()):
            ROOT.rmdir()
