---
galaxy_info:
  author: torchyard.gpu contributors
  description: Let torch 1.6 and older find ROCm's CMake packages, and undo the edits afterwards
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
    - name: EL
    - name: Ubuntu
dependencies:
  - role: torchyard.gpu.torchyard
    vars:
      __torchyard_for_role: cmake_patches
