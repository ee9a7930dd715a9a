"""Prefixes and releases on real directories."""

import getpass
import os
import shlex
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import Prefix
from ansible_collections.torchyard.gpu.plugins.modules import release_install, release_remove, release_switch

IDS = [f"2.6.0-cpu-{number:010x}" for number in range(7)]
RECORD = {"format": 1, "gpus": ["gfx90a"]}
_PYTHON = """#!/bin/sh
[ "$2" != venv ] || { mkdir -p "$5/bin" && : > "$5/pyvenv.cfg" && ln -s "$0" "$5/bin/python"; }
"""


def description(release, **changes):
    """Return a release's whole description, for this id."""
    return {
        **dict.fromkeys(("hsa_override", "rocm", "cuda", "toolkit", "checkout")),
        "format": 1,
        "id": release,
        "key": "0123456789abcdef",
        "stock": "0123456789abcdef",
        "owner": getpass.getuser(),
        "method": "wheel",
        "backend": "cpu",
        "archs": [],
        "torch": "2.6.0",
        "vision": "0.21.0",
        "python": "3.13",
        "interpreter": "/usr/bin/python3",
        "entries": {},
        "versions": {},
        "wheels": [],
        "gpu_libraries": {},
        "environment": {"set": {}, "default": {}, "programs": [], "libraries": []},
        **changes,
    }


def texts(path):
    """Return the least of a release's own files, begun as the role's templates begin them."""
    signature = "# Written by torchyard.gpu (role deploy)"
    return {
        "bin/activate": f"{signature}\nunset PYTHONHOME\nexport VIRTUAL_ENV={shlex.quote(str(path))}\nhash -r\n",
        "modulefile": f"#%Module\n{signature}\nconflict pytorch\nprepend-path PATH {{{path}/bin}}\n",
    }


def contents(path):
    """Return all that can change in a file, a link or a tree."""
    if path.is_symlink():
        return "link", os.readlink(path)
    if path.is_dir():
        return {part.name: contents(part) for part in path.iterdir()}
    return (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns) if path.exists() else None


@contextmanager
def being(root, host):
    """Be one host of a shared prefix. Each has its own work directory at the same path."""
    own = root / f"disk of {host}"
    own.mkdir(exist_ok=True)
    own.rename(root / "work")
    with mock.patch.object(os, "uname", lambda: SimpleNamespace(nodename=host)):
        yield Site(root, shared=True)
    (root / "work").rename(own)


class Site:
    """One host's view of a prefix. It calls the modules as the role deploy does, with two lines of shell for Python."""

    def __init__(self, root, shared=False, name=None):
        self.prefix = Prefix(str(root / "prefix"), getpass.getuser(), name)
        self.work_dir, self.shared = root / "work", shared
        self._python = root / "python"
        self._python.write_text(_PYTHON)
        self._python.chmod(0o755)

    def install(self, release, switch=True):
        params = {
            "release": description(release, interpreter=str(self._python)),
            "texts": texts(self.prefix.releases / release),
            "files": {},
            "switch": switch,
        }
        found = self._call(release_install, directory=None, **params)
        return found if found["present"] else self._call(release_install, directory=str(self.work_dir), **params)

    def switch(self, release, keep=2, dry_run=False):
        return self._call(release_switch, dry_run, release=release, switch=True, record=RECORD, keep=keep)

    def deploy(self, release, keep=2):
        """Return whether anything changed."""
        return self.install(release)["changed"] | self.switch(release, keep)["changed"]

    def remove(self, dry_run=False):
        return self._call(release_remove, dry_run)

    def _call(self, module, dry_run=False, **params):
        return module.work({"shared": self.shared, **params}, self.prefix, self.work_dir, dry_run)
