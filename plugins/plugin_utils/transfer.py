# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Move files of any size between the controller and a host.

A large file goes whole where the transport streams it. Elsewhere it goes in pieces, because SSH without sftp, like some
other transports, holds all that it moves in memory.
"""

from __future__ import annotations

import shlex
import shutil
import tempfile
import uuid
from pathlib import Path, PurePosixPath
from typing import Any, Callable, Iterator, Mapping, NamedTuple

from ansible.errors import AnsibleError

from .progress import show_progress

# SSH without sftp needs about ten times a piece to fetch it.
PIECE = 8 << 20
_WORTH_A_LINE = 100 << 20
_STREAMING = ("local", "ssh", "paramiko", "community.docker.docker")


class TransferError(Exception):
    """The message gives cause and remedy."""


class Parcel(NamedTuple):
    src: Path
    sha256: str


class Transfer:
    def __init__(self, action: Any, host: str) -> None:
        self._action, self._host = action, host

    def send(self, parcels: Mapping[str, Parcel], dest: str, owner: str | None) -> list[str]:
        """Put the parcels under `dest` by their names, and return those that were not there yet."""
        directories = sorted({str(level) for name in parcels for level in PurePosixPath(name).parents[:-1]})
        make = shlex.join(["install", "-d", "-m", "755", *(["-o", owner] if owner else [])])
        enter = f"umask 022 && cd {shlex.quote(dest)}"
        steps = [f"{{ test -d {shlex.quote(dest)} || {make} {shlex.quote(dest)}; }}", enter]
        steps += [f"{make} -- {shlex.quote(directory)}" for directory in directories]
        present = self._checksums(" && ".join(steps), list(parcels))
        missing = {name: parcel for name, parcel in parcels.items() if present.get(name) != parcel.sha256}
        if not missing:
            return []

        # Another run may be sending the same files.
        ending = f".{uuid.uuid4().hex[:8]}.part"
        try:
            self._send_files({name + ending: parcel.src for name, parcel in missing.items()}, enter)
            arrived = self._checksums(enter, [name + ending for name in missing])
            for name, parcel in missing.items():
                if arrived.get(name + ending) != parcel.sha256:
                    raise TransferError(
                        f"{parcel.src.name} does not have the checksum in its manifest. If a second run says the same, "
                        f"delete {parcel.src.parent}, and it will be made again."
                    )
        except TransferError:
            self._run(f"{enter} && {shlex.join(['rm', '-f', '--', *(name + ending for name in missing)])}")
            raise
        self._run(" && ".join([enter, *(shlex.join(["mv", "-f", "--", name + ending, name]) for name in missing)]))
        return list(missing)

    def receive(self, src: str, size: int, dest: Path) -> None:
        connection = self._action._connection
        if size <= PIECE:
            connection.fetch_file(src, str(dest))
            return
        self._announce("fetching", dest.name, size)
        if self._streamed(connection.fetch_file, src, str(dest)):
            return
        with tempfile.TemporaryDirectory(dir=dest.parent) as directory, dest.open("wb") as whole:
            local, remote = Path(directory, "piece"), self._remote_piece()
            for number in range(-(-size // PIECE)):
                cut = ["dd", f"if={src}", f"of={remote}", f"bs={PIECE}", f"skip={number}", "count=1", "iflag=fullblock"]
                self._run(shlex.join(cut))
                connection.fetch_file(remote, str(local))
                with local.open("rb") as piece:
                    shutil.copyfileobj(piece, whole)

    def _announce(self, verb: str, name: str, size: int) -> None:
        if size >= _WORTH_A_LINE:
            show_progress(self._host, f"{verb} {name} ({size >> 20} MB)")

    def _streamed(self, move: Callable[[str, str], object], src: str, dest: str) -> bool:
        """Move a file whole if that takes little memory, and say whether it was moved."""
        connection = self._action._connection
        method = connection.get_option("ssh_transfer_method") if connection.transport == "ssh" else None
        if connection.transport not in _STREAMING or method == "piped":
            return False
        if method == "smart":  # it would fall back to "piped"
            connection.set_option("ssh_transfer_method", "sftp")
        try:
            move(src, dest)
        except AnsibleError:  # no sftp, or no room for the file in the login's home
            return False
        finally:
            if method:
                connection.set_option("ssh_transfer_method", method)
        return True

    def _send_files(self, files: dict[str, Path], enter: str) -> None:
        remote = self._remote_piece()
        for name, path in list(files.items()):
            self._announce("sending", path.name, path.stat().st_size)
            if path.stat().st_size > PIECE and self._streamed(self._action._transfer_file, str(path), remote):
                self._run(f"{enter} && cat {shlex.quote(remote)} > {shlex.quote('./' + name)}")
                del files[name]
        if not files:
            return
        with tempfile.TemporaryDirectory() as directory:
            local = Path(directory, "piece")
            for shares in _pieces(files, local):
                self._action._transfer_file(str(local), remote)
                deal = " && ".join(f"head -c {size} >> {shlex.quote('./' + name)}" for name, size in shares)
                self._run(f"{enter} && {{ {deal}; }} < {shlex.quote(remote)}")

    def _remote_piece(self) -> str:
        return f"{self._action._connection._shell.tmpdir or self._action._make_tmp_path()}/piece"

    def _checksums(self, enter: str, names: list[str]) -> dict[str, str]:
        # One line for each name, in order, since sha256sum escapes odd ones.
        each = 'if test -f "$name"; then sha256sum < "$name"; else echo none; fi'
        listing = self._run(f"{enter} && for name in {shlex.join(names)}; do printf 'torchyard '; {each}; done")
        sums = [line.split()[1] for line in listing.splitlines() if line.startswith("torchyard ")]
        return dict(zip(names, sums))

    def _run(self, command: str) -> str:
        answer = self._action._low_level_execute_command(command)
        if answer["rc"]:
            said = (answer["stderr"].strip() or answer["stdout"].strip() or f"status {answer['rc']}")[-300:]
            raise TransferError(f"A file could not be moved: {said}. Check the host's free disk, and run again.")
        return str(answer["stdout"])


def _pieces(files: Mapping[str, Path], piece: Path) -> Iterator[list[tuple[str, int]]]:
    """Fill `piece` again and again, and say each time how many of its bytes belong to which file."""
    shares: list[tuple[str, int]] = []
    with piece.open("wb", buffering=0) as output:
        for name, path in files.items():
            with path.open("rb") as stream:
                while True:
                    start = output.tell()
                    while (room := PIECE - output.tell()) and (block := stream.read(min(room, 1 << 20))):
                        output.write(block)
                    shares.append((name, output.tell() - start))
                    if room:
                        break
                    yield shares
                    shares = []
                    output.seek(0)
                    output.truncate()
        yield shares
