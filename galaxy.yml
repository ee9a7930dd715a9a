---
namespace: torchyard
name: gpu
version: 0.2.0
description: Build PyTorch and torchvision from source for the GPUs that hosts have, and verify them there
readme: README.md
authors:
  - torchyard.gpu contributors
license:
  - GPL-3.0-or-later
tags: [infrastructure, linux, gpu, pytorch, rocm, cuda, hpc]
dependencies: {}
# Galaxy requires an address. This one stands in until the project is published.
repository: https://example.org/torchyard/gpu
build_ignore:
  # For a plain clone
  - ansible.cfg
  - build.yml
  - collections
  - execution-environment.yml
  - gpu_hosts
  # For development
  - .*
  - CONTRIBUTING.md
  - Makefile
  - changelogs/.plugin-cache.yaml
  - context
  - dist
  - inventories/demo
  - molecule
  - pyproject.toml
  - requirements
  - scripts
  - tests
  # Left by runs
  - export
  - reports
  - wheelhouse
  - inventories*/export
  - inventories*/reports
  - inventories*/wheelhouse
