---
- name: conda | Look for a complete toolkit
  ansible.builtin.stat:
    path: "{{ torchyard_plan.toolkit.path }}/.torchyard-complete"
  register: __cuda_toolkit_marker

- name: conda | Install CUDA, cuDNN, NCCL and the compiler under the prefix
  ansible.builtin.include_role:
    name: torchyard.gpu.conda_env
    tasks_from: create
  vars:
    __conda_env_title: CUDA {{ torchyard_plan.cuda }}
    __conda_env_directory: "{{ torchyard_plan.toolkit.path }}"
    __conda_env_packages: "{{ torchyard_plan.toolkit.packages }}"
    __conda_env_finish: "{{ lookup('ansible.builtin.file', 'lay_out.sh') }}"
  when: not __cuda_toolkit_marker.stat.exists
