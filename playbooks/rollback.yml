---
# Verifies each host's previous release, and makes it current if it passes.
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: rollback

- name: Go back to the previous release
  ansible.builtin.import_playbook: stages/operate.yml
  vars:
    __torchyard_playbook: rollback
    __torchyard_operation: rollback

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: rollback
