---
# Recipe A: Instinct cards on Ubuntu 22.04, with ROCm 7 and torch from AMD's fork.
gpu_hosts:
  hosts:
    mi250.example.org:
    mi300.example.org:
  vars:
    torchyard_stack: rocm7.0.2-torch2.8.0
    # One wheel for both cards. Without this line each host gets a build for its own.
    torchyard_archs: gfx90a;gfx942
    torchyard_python: conda
    torchyard_compiler: gcc-11 # or clang-15
    torchyard_build_env:
      VERBOSE: 1
    # The build finds its compiler without these two lines. They make it the host's default, as the recipe does.
    toolchain_set_default: true
    torchyard_allow: [default_compiler]
