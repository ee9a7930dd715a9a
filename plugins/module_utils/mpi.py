# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where an MPI lies on a host. It is one of the distribution's, by name, or a site's own, by path."""

from __future__ import annotations

from pathlib import Path
from typing import TypedDict

from .system import is_program

PACKAGED = ("openmpi", "mpich")
LAUNCHER = "mpiexec"
_PROGRAMS = ("mpicc", "mpicxx", LAUNCHER)


class Mpi(TypedDict):
    name: str  # as the setting has it
    home: str | None  # holds bin and lib; Debian's have none
    programs: dict[str, str]  # the path of each, by its usual name


def locate(name: str, manager: str | None) -> Mpi:
    if name in PACKAGED and manager == "apt":
        # The plain names there lead to whichever MPI the host prefers.
        return Mpi(name=name, home=None, programs={program: f"/usr/bin/{program}.{name}" for program in _PROGRAMS})
    home = f"/usr/lib64/{name}" if name in PACKAGED else name
    return Mpi(name=name, home=home, programs={program: f"{home}/bin/{program}" for program in _PROGRAMS})


def lacking(mpi: Mpi) -> list[str]:
    return [path for path in mpi["programs"].values() if not is_program(Path(path))]
