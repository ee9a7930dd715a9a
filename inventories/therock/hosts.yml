---
# ROCm in the TheRock layout on Ubuntu 24.04: /opt/rocm/core-7.14, with packages for the host's own GPU only.
# The plan warns, because AMD's list of targets for this release is unconfirmed.
gpu_hosts:
  hosts:
    strix-halo.example.org:
  vars:
    torchyard_stack: rocm7.14.0-torch2.14.1
