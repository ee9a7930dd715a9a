"""Usage: fetch_collections.py REQUIREMENT DIRECTORY

Unpack the collections that the lab needs from the `ansible` package, so that pip's index is the only source of tools.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

# The last is a dependency of community.docker.
COLLECTIONS = ("ansible/posix", "community/docker", "community/library_inventory_filtering_v1")


def fetch(requirement: str, directory: Path) -> None:
    stamp = directory / "unpacked-from"
    if stamp.exists() and stamp.read_text() == requirement:
        return
    print(f"Unpacking community.docker and ansible.posix from {requirement} into {directory}", flush=True)
    if directory.exists():
        shutil.rmtree(directory)
    with tempfile.TemporaryDirectory() as downloads:
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", "--dest", downloads]
        if subprocess.call([sys.executable, "-m", "pip", "download", *options, requirement]):
            sys.exit(f"Error: pip could not download {requirement}. Check the network, or set PIP_INDEX_URL.")
        (wheel,) = Path(downloads).iterdir()
        prefixes = tuple(f"ansible_collections/{name}/" for name in COLLECTIONS)
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(directory, [name for name in archive.namelist() if name.startswith(prefixes)])
    stamp.write_text(requirement)


if __name__ == "__main__":
    fetch(sys.argv[1], Path(sys.argv[2]))
