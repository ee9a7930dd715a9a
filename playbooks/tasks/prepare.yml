---
- name: prepare | Mend and complete the system's own repositories
  ansible.builtin.include_role:
    name: torchyard.gpu.os_repos
  when: torchyard_plan.os.family == 'yum'

- name: prepare | Add AMD's repository
  ansible.builtin.include_role:
    name: torchyard.gpu.rocm_repo
  when: torchyard_plan.backend == 'rocm'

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
