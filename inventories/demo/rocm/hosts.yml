---
# `make demo BACKEND=rocm`: two Debian 13 hosts, which work in a container with ROCm 6.4 from Debian unstable. The target is detected.
# Their GPU is made up; on a machine with a real one the demo sets torchyard_verify back to device.
gpu_hosts:
  hosts:
    rocm-builder:
    rocm-node:
  vars:
    torchyard_builders: [rocm-builder]
    torchyard_verify: build_only
    torchyard_stack: debian-rocm
    torchyard_stacks:
      debian-rocm:
        toolkit: distribution
        rocm_version: 6.4.3
        torch_version: 2.6.0
        compiler: clang-21 # the one that Debian's hipcc calls
        torch_patches:
          - "{{ inventory_dir }}/patches/without-composable-kernel.patch"
          - "{{ inventory_dir }}/patches/wide-precompiled-headers.patch"
        build_env: "{{ demo_build_env | combine(demo_rocm_env) }}"
    demo_rocm_env:
      USE_MAGMA: 0
      USE_NCCL: 0 # Debian has no RCCL for this ROCm
