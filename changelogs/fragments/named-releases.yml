---
minor_changes:
  - >-
    ``torchyard_release_name`` gives a line of releases its own ``current``, ``previous`` and module, so that a host can offer
    several stacks at once. Each line is deployed, rolled back, pruned and removed without touching the others.
  - Without a name, ``verify`` checks every line that a host has, and the report lists them.
bugfixes:
  - >-
    ``module load pytorch/2.8`` and ``pytorch/2.8.0`` give each host of a shared prefix its own release, where they could give
    that of another vendor's GPU, or none. A host without a release is told what it can load. An existing prefix gets this with
    its next switch.
