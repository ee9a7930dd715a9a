---
# Takes away what the collection added to the hosts. Toolkits and drivers go only with torchyard_allow.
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
