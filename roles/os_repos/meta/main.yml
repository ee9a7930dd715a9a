---
galaxy_info:
  author: torchyard.gpu contributors
  description: Enable the repositories that a build needs on CentOS 7 and Enterprise Linux
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
    - name: EL
    - name: Ubuntu
dependencies:
  - role: torchyard.gpu.torchyard
    vars:
      __torchyard_for_role: os_repos
