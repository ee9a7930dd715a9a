---
- name: prerequisites | Look for the planned compiler
  torchyard.gpu.compiler_info:
    family: "{{ torchyard_plan.compiler.family }}"
    major: "{{ torchyard_plan.compiler.major }}"
    directories: "{{ toolchain_path | default([]) + ['/usr/bin'] }}"
    programs: "{{ __source_build_programs }}"
  vars:
    __source_build_programs: "{{ ['git', torchyard_plan.interpreter, __source_build_backend.compiler] | select }}"
  register: __source_build_compiler

- name: prerequisites | Name what is missing
  ansible.builtin.fail:
    msg: "{{ __source_build_missing | join(' ') }}"
  vars:
    __source_build_found: "{{ __source_build_compiler.programs }}"
    __source_build_missing: >-
      {{ [__source_build_compiler.problem and __source_build_compiler.problem ~ ' Run the role toolchain first.',
          'git' not in __source_build_found and 'git is missing. Run the role toolchain first.',
          torchyard_plan.interpreter not in __source_build_found
            and torchyard_plan.interpreter ~ ' is missing. Run the role conda_env first.',
          __source_build_backend.compiler and __source_build_backend.compiler not in __source_build_found
            and __source_build_backend.compiler ~ ' is missing. Run the role '
                ~ ('rocm_packages' if torchyard_plan.backend == 'rocm' else 'cuda_toolkit') ~ ' first.']
         | select }}
  when: __source_build_missing | length > 0
