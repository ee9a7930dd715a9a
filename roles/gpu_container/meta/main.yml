---
galaxy_info:
  author: torchyard.gpu contributors
  description: Keeps a container with the GPUs of its host. Internal to torchyard.gpu.
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
    - name: EL
    - name: Ubuntu
