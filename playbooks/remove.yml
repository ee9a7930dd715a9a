---
# Deletes releases, build trees and caches. Packages, repositories and the wheelhouse stay.
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: remove

- name: Remove the releases
  ansible.builtin.import_playbook: stages/operate.yml
  vars:
    __torchyard_playbook: remove
    __torchyard_operation: remove

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: remove
