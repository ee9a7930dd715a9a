---
galaxy_info:
  author: torchyard.gpu contributors
  description: Install the planned compiler and the packages that a PyTorch build needs
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
    - name: EL
    - name: Ubuntu
dependencies:
  - role: torchyard.gpu.torchyard
    vars:
      __torchyard_for_role: toolchain
