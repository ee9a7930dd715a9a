---
- name: verify_current | Verify the container that is there
  ansible.builtin.import_tasks: verify.yml
