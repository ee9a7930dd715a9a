# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The options that say where an inspection looks."""

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  prefix:
    description: Where releases go. C(~) is the home of O(user). It need not exist.
    type: str
    required: true
  work_dir:
    description: Where builds happen. C(~) is the home of O(user). It need not exist.
    type: str
    required: true
  release_name:
    description: The line of releases to describe. By default the one without a name.
    type: str
  user:
    description: Who owns the releases. By default the connecting user.
    type: str
  python:
    description: V(system), V(conda), or the path of an interpreter to describe.
    type: str
  method:
    description: With V(installed) and no interpreter in O(python), C(python3) on E(PATH) is described.
    type: str
  toolkit:
    description: If it is a path, ROCm and CUDA are looked for there too.
    type: str
  mpi:
    description: V(openmpi), V(mpich) or the path of an MPI, whose programs are looked for.
    type: str
"""
