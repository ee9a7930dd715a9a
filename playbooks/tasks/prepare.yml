---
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
  when: torchyard_plan.builds

- name: prepare | Install Python
  ansible.builtin.include_role:
    name: torchyard.gpu.conda_env

- name: prepare | Note that the host is prepared
  ansible.builtin.set_fact:
    __torchyard_prepared: true
