---
galaxy_info:
  author: torchyard.gpu contributors
  description: The settings that all roles share, the inspection of a host, and its plan
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
  platforms:
    - name: Ubuntu
    - name: Debian
    - name: EL
# Each role that depends on this one asks for its own refusals.
allow_duplicates: true
dependencies: []
