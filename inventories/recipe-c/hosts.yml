---
# Recipe C: a Radeon RX 6000 on Ubuntu 22.04, with ROCm 5.4 through amdgpu-install and the kernel's own driver.
#
# This is the recipe's host set-up. It then takes a prebuilt wheel or a container, and those two methods are not
# available yet. For the set-up alone, run the roles torchyard.gpu.rocm_repo and torchyard.gpu.rocm_packages;
# build.yml goes on to compile torch. Laptop parts get HSA_OVERRIDE_GFX_VERSION=10.3.0 by themselves.
gpu_hosts:
  hosts:
    rx6800.example.org:
  vars:
    torchyard_stack: rocm5.4.0-torch2.0.1
    # To compile, add hiplibsdk and mlsdk, which hold the headers.
    rocm_packages_usecases: [rocm, hip, mllib]
    rocm_packages_checks: [rocminfo, rocm-smi, clinfo]
