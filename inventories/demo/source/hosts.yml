---
# `make demo`: two containers with Debian 13 and no GPU. group_vars/all.yml has the rest.
gpu_hosts:
  hosts:
    demo-builder:
    demo-node:
  vars:
    torchyard_builders: [demo-builder]
    torchyard_torch_version: 2.6.0
    torchyard_compiler: clang-19
    torchyard_build_env: "{{ demo_build_env }}"
