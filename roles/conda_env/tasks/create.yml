---
# The role cuda_toolkit comes here too, with __conda_env_title, __conda_env_packages and __conda_env_finish.
- name: create | Install the certificates that the download needs
  torchyard.gpu.os_packages:
    name: [ca-certificates]
  environment: "{{ torchyard_plan.site.download_env }}"
  when: torchyard_plan.site.system_packages

- name: create | Look for the prefix
  ansible.builtin.stat:
    path: "{{ torchyard_plan.site.prefix }}"
  register: __conda_env_prefix

- name: create | Make the prefix
  ansible.builtin.file:
    path: "{{ torchyard_plan.site.prefix }}"
    state: directory
    owner: "{{ torchyard_plan.site.user }}"
    group: "{{ torchyard_plan.site.group }}"
    mode: "0755"
  when: not __conda_env_prefix.stat.exists

- name: create | Say what a real run would create
  ansible.builtin.debug:
    msg: >-
      {{ __conda_env_title | default('Python ' ~ torchyard_plan.python) }} would be installed in {{ __conda_env_directory }}.
  changed_when: true
  when: ansible_check_mode

- name: create | Install the environment
  ansible.builtin.include_role:
    name: torchyard.gpu.conda_python
    tasks_from: on_host
  vars:
    conda_python_site: "{{ torchyard_plan.site }}"
    conda_python_version: "{{ torchyard_plan.python }}"
    conda_python_directory: "{{ __conda_env_directory }}"
    conda_python_cache: "{{ torchyard_plan.site.work_dir }}/torchyard-conda/cache"
    conda_python_copy_to: "{{ torchyard_plan.site.work_dir }}/torchyard-conda/micromamba"
    conda_python_owner: "{{ torchyard_plan.site.user if torchyard_plan.site.as_owner else '' }}"
    conda_python_executable: "{{ conda_env_executable }}"
    conda_python_title: "{{ __conda_env_title | default('') }}"
    conda_python_packages: "{{ __conda_env_packages | default([]) }}"
    conda_python_finish: "{{ __conda_env_finish | default('') }}"
  when: not ansible_check_mode
