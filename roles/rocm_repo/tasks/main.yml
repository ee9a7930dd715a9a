---
- name: Bring AMD's repositories to the state {{ rocm_repo_state }}
  ansible.builtin.include_tasks: "{{ rocm_repo_state }}.yml"
  when:
    - torchyard_plan.backend == 'rocm'
    - torchyard_plan.site.system_packages
    - torchyard_plan.toolkit.source != 'distribution'
