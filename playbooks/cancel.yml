---
# Ends the builds that are running. What they compiled is kept.
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: cancel

- name: Cancel the builds
  ansible.builtin.import_playbook: stages/operate.yml
  vars:
    __torchyard_playbook: cancel
    __torchyard_operation: cancel

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: cancel
