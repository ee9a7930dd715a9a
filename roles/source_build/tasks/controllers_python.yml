---
- name: controllers_python | Give the controller the planned Python
  ansible.builtin.include_role:
    name: torchyard.gpu.conda_python
    tasks_from: on_controller
  vars:
    conda_python_site: "{{ torchyard_plan.site }}"
    conda_python_version: "{{ torchyard_plan.python }}"
