---
galaxy_info:
  author: torchyard.gpu contributors
  description: Add AMD's signed repositories for the planned ROCm version.
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Ubuntu
    - name: Debian
    - name: EL
dependencies:
  - role: torchyard.gpu.torchyard
    vars:
      __torchyard_for_role: rocm_repo
