---
galaxy_info:
  author: torchyard.gpu contributors
  description: Install a release from the wheelhouse, verify it, and switch to it
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
    - name: EL
    - name: Ubuntu
