---
galaxy_info:
  author: torchyard.gpu contributors
  description: Keeps the system in which torchyard_inside has the work done. Internal to torchyard.gpu.
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
    - name: EL
    - name: Fedora
    - name: Ubuntu
