---
- name: prepare | Repair and complete the system's own repositories
  ansible.builtin.include_role:
    name: torchyard.gpu.os_repos
  when: torchyard_plan.os.family == 'yum'

- name: prepare | Add AMD's repository
  ansible.builtin.include_role:
    name: torchyard.gpu.rocm_repo
  when: torchyard_plan.backend == 'rocm'

- name: prepare | List the compiler and the build packages
  ansible.builtin.include_role:
    name: torchyard.gpu.toolchain
    tasks_from: needs
  when: torchyard_plan.site.system_packages and torchyard_plan.needs_compiler

- name: prepare | List Python's packages
  ansible.builtin.include_role:
    name: torchyard.gpu.conda_env
    tasks_from: needs
  when: torchyard_plan.site.system_packages and torchyard_plan.python_source == 'system' and torchyard_plan.method != 'container'

# Before its first install, a toolkit's role has the package manager resolve these together with its own packages.
- name: prepare | Note what will be installed after the toolkit
  ansible.builtin.set_fact:
    __torchyard_later_packages: >-
      {{ __toolchain_needs | default([]) + __conda_env_needs | default([])
         + __deploy_contents.system_packages | default([]) + __deploy_contents.toolkit_packages | default([]) }}

- name: prepare | Ask the package manager for a host that has no toolkit
  torchyard.gpu.os_packages:
    name: "{{ __torchyard_later_packages }}"
    state: installable
  become: "{{ torchyard_plan.site.become }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  when: torchyard_plan.site.system_packages and torchyard_plan.toolkit is none and __torchyard_later_packages | length > 0

- name: prepare | Install ROCm
  ansible.builtin.include_role:
    name: torchyard.gpu.rocm_packages
  when: torchyard_plan.backend == 'rocm'

- name: prepare | Install CUDA
  ansible.builtin.include_role:
    name: torchyard.gpu.cuda_toolkit
  when: torchyard_plan.backend == 'cuda'

- name: prepare | Install the compiler and the build packages
  ansible.builtin.include_role:
    name: torchyard.gpu.toolchain
  when: torchyard_plan.needs_compiler

- name: prepare | Install Python
  ansible.builtin.include_role:
    name: torchyard.gpu.conda_env
  when: torchyard_plan.method != 'container'

- name: prepare | Make safe what was installed in a container
  ansible.builtin.include_role:
    name: torchyard.gpu.inside
    tasks_from: disarm
  when: torchyard_plan.inside is truthy

- name: prepare | See that the host is still there
  ansible.builtin.raw: "true"
  changed_when: false
  check_mode: false
  register: __torchyard_ping

- name: prepare | Give up on a host that was lost on the way
  ansible.builtin.fail:
    msg: The host was lost while it was prepared.
  when: __torchyard_ping is unreachable

- name: prepare | Note that the host is prepared
  ansible.builtin.set_fact:
    __torchyard_prepared: true
