---
# Recipe E: a V100 on Ubuntu 22.04, with CUDA 12.8, cuDNN 9.10.2 and torch 2.8.0 on the system's Python.
gpu_hosts:
  hosts:
    v100.example.org:
  vars:
    torchyard_stack: cuda12.8-torch2.8.0
    torchyard_archs: "7.0"
    torchyard_python: system
    # The recipe's CUDA_HOME. With auto instead, a missing toolkit is installed from NVIDIA's repository.
    torchyard_toolkit: /usr/local/cuda-12.8
    torchyard_build_requirements: [mkl-static, mkl-include]
    torchyard_build_env:
      BLAS: MKL
      USE_STATIC_MKL: 1
    torchyard_blas_packages: []
    torchyard_compile: true # Triton 3.4.0
    torchyard_checks: [libtorch]
    # To work on PyTorch itself, in a checkout of your own:
    # torchyard_method: develop
    # torchyard_torch_source: ~/pytorch
    # Later runs can skip the package manager:
    # torchyard_system_packages: false
