# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lead CMake to the planned MPI, and to no other that the builder has."""

from __future__ import annotations

from pathlib import Path

from ..mpi import Mpi, lacking
from .model import BuildError


def variables(mpi: Mpi, environment: Path) -> dict[str, str]:
    """torch's build hands CMake no option for MPI, so one without a home gets one, of links in the environment."""
    if missing := lacking(mpi):
        raise BuildError(f"The builder lacks {', '.join(missing)}. Install that MPI, or correct torchyard_mpi.")
    if mpi["home"]:
        return {"MPI_HOME": mpi["home"]}
    programs = environment / mpi["name"] / "bin"
    programs.mkdir(parents=True, exist_ok=True)
    for name, path in mpi["programs"].items():
        if not (programs / name).is_symlink():
            (programs / name).symlink_to(path)
    return {"MPI_HOME": str(programs.parent)}
