---
minor_changes:
  - >-
    ``torchyard_mpi`` builds torch with Open MPI, MPICH or the MPI at a path of yours. On every host, two ranks must then
    agree on an all-reduce through it.
  - >-
    ``torchyard_checks`` takes the path of a Python file on the controller. Each host runs it in the new release, and
    switches only if it passes.
  - >-
    ``torchyard_checks: [fabric]`` runs an all-reduce between pairs of hosts, reports the bandwidth, and names a host that
    is cut off.
