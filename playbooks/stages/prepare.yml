---
- name: Prepare apt hosts
  ansible.builtin.import_playbook: ../prepare_apt.yml

- name: Prepare yum hosts
  ansible.builtin.import_playbook: ../prepare_yum.yml
