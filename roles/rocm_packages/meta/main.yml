---
galaxy_info:
  author: torchyard.gpu contributors
  description: Install, change or remove ROCm, its kernel driver, and users' access to the GPU.
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Ubuntu
    - name: Debian
    - name: EL
dependencies:
  - role: torchyard.gpu.torchyard
    vars:
      __torchyard_for_role: rocm_packages
