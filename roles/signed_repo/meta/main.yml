---
galaxy_info:
  author: torchyard.gpu contributors
  description: Add or remove an apt or yum repository whose signing key is pinned. Internal to the collection.
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Ubuntu
    - name: Debian
    - name: EL
dependencies: []
