---
minor_changes:
  - >-
    ``torchyard_toolkit: conda`` installs CUDA, cuDNN, NCCL and a compiler that fits from conda-forge, under the prefix and
    with no root. It serves a user without sudo, and a card that needs CUDA 12 on a system as new as Debian 13. A refusal
    that it would cure names it.
