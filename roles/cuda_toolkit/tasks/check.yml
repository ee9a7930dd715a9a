---
- name: check | Try nvcc
  vars:
    __cuda_toolkit_nvcc: "{{ torchyard_plan.toolkit.path }}/bin/nvcc"
  block:
    - name: check | Ask nvcc for its release
      ansible.builtin.command:
        argv: ["{{ __cuda_toolkit_nvcc }}", --version]
        expand_argument_vars: false
      check_mode: false
      changed_when: false
      register: __cuda_toolkit_nvcc_said
      failed_when: ('release ' ~ __cuda_toolkit_chosen.release ~ ',') not in __cuda_toolkit_nvcc_said.stdout | default('')
  rescue:
    - name: check | Name the missing prerequisite
      ansible.builtin.fail:
        msg: >-
          {{ __cuda_toolkit_nvcc }} is missing or is not from CUDA {{ torchyard_plan.cuda }}, and this host has to compile.
          {{ 'Delete ' ~ torchyard_plan.toolkit.path ~ ' and run again' if torchyard_plan.toolkit.source == 'conda'
             else 'Install ' ~ __cuda_toolkit_chosen.toolkit | join(', ') }}, or name another host in torchyard_builders.
