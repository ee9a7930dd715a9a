---
- name: enter | Start the container, and look for a Python in it
  ansible.builtin.command:
    argv: ["{{ __inside_system.path }}/python", -c, "import json, sys, zipfile; sys.exit(3 * (sys.version_info < (3, 9)))"]
  become: "{{ torchyard_plan.site.become }}"
  check_mode: false
  changed_when: false
  failed_when: __inside_python.rc not in [0, 3] and 'no Python is in' not in __inside_python.stderr
  register: __inside_python

- name: enter | Unpack a private Python for a system that has none
  ansible.builtin.include_role:
    name: torchyard.gpu.torchyard
    tasks_from: private_python
    rolespec_validate: false
  vars:
    __torchyard_private_python_dir: "{{ torchyard_plan.site.work_dir }}/python"
    __torchyard_private_python_become: "{{ torchyard_plan.site.become }}"
  when: __inside_python.rc != 0

# Modules then run inside. Files and shell commands still reach the host, which has the prefix at the same path.
- name: enter | Take the container's Python for the modules that follow
  ansible.builtin.set_fact:
    __inside_host_python: "{{ ansible_python_interpreter }}"
    ansible_python_interpreter: "{{ __inside_system.path }}/python"

- name: enter | Keep the container's packages off the host
  ansible.builtin.fail:
    msg: >-
      ansible_python_interpreter was given on the command line, so the roles cannot be sent into the container.
      Put it into the inventory, or leave it out.
  when: ansible_python_interpreter != __inside_system.path ~ '/python'
