---
- name: ready_made | Collect torch, torchvision and what they require
  ansible.builtin.import_tasks: entry.yml
  vars:
    __source_build_project: ready_made
