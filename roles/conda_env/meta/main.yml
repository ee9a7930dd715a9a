---
galaxy_info:
  author: torchyard.gpu contributors
  description: Provide the planned Python, from conda or from the system
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
    - name: EL
    - name: Ubuntu
dependencies:
  - role: torchyard.gpu.torchyard
    vars:
      __torchyard_for_role: conda_env
