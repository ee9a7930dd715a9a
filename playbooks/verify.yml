---
# Verifies each host's current release again. Changes nothing.
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: verify

- name: Verify the current release
  ansible.builtin.import_playbook: stages/operate.yml
  vars:
    __torchyard_playbook: verify
    __torchyard_operation: verify_current
  tags: "{{ 'untagged' if 'tagged' in ansible_skip_tags else 'always' }}"

- name: Check the network between the verified hosts
  ansible.builtin.import_playbook: stages/fabric.yml

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: verify
