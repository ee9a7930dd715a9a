---
- name: Set up the host of recipe C, which compiles nothing
  hosts: set_up_only
  gather_facts: false
  roles:
    - torchyard.gpu.rocm_repo
    - torchyard.gpu.rocm_packages

- name: Build on the others
  ansible.builtin.import_playbook: ../../playbooks/build.yml
