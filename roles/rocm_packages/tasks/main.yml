---
- name: Start with empty outputs
  ansible.builtin.set_fact:
    rocm_packages_todo: []
    rocm_packages_build_env: {}
    rocm_packages_reboot_due: false

- name: Manage ROCm
  when: torchyard_plan.backend == 'rocm'
  become: "{{ torchyard_plan.site.become }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  module_defaults:
    torchyard.gpu.os_packages:
      purpose: toolkit
  block:
    - name: Look at the host, and refuse before any change
      ansible.builtin.import_tasks: preflight.yml

    - name: Bring ROCm to the state {{ rocm_packages_state }}
      ansible.builtin.include_tasks: "{{ rocm_packages_state }}.yml"
