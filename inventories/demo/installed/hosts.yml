---
# `make demo TORCH=installed`: two containers that have Debian's torch. Only the real torchvision is compiled.
gpu_hosts:
  hosts:
    quick-builder:
    quick-node:
  vars:
    ansible_connection: community.docker.docker
    ansible_user: tester

    torchyard_builders: [quick-builder]
    torchyard_method: installed
    torchyard_python: system
    torchyard_vision_repo: http://127.0.0.1:8642/git/real/vision.git
    # Unoptimised, to save minutes.
    torchyard_build_label: demo.unoptimised
    torchyard_build_env:
      CFLAGS: -O0 -g0
      CXXFLAGS: -O0 -g0

    torchyard_blas_packages: []
    # Debian keeps torch's headers in packages of their own.
    torchyard_build_packages: [libtorch-dev, pybind11-dev]
