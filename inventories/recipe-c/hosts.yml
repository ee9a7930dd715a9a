---
# Recipe C: a Radeon RX 6000 on Ubuntu 22.04, with ROCm 5.4 through amdgpu-install, the kernel's own driver, and the
# official wheel. Laptop parts get HSA_OVERRIDE_GFX_VERSION=10.3.0 by themselves.
gpu_hosts:
  hosts:
    rx6800.example.org:
  vars:
    torchyard_stack: rocm5.4.0-torch2.0.1
    torchyard_method: prebuilt
    # For a container instead:
    # torchyard_method: container
    # gpu_container_install_engine: true

    # The recipe installs ROCm on the host too. Without these three, the wheel's own libraries do.
    torchyard_toolkit: vendor
    rocm_packages_usecases: [rocm, hip, mllib]
    rocm_packages_checks: [rocminfo, rocm-smi, clinfo]
