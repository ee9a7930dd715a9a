---
- name: cancel | Cancel builds, as for any other method
  ansible.builtin.include_role:
    name: torchyard.gpu.deploy
    tasks_from: cancel
