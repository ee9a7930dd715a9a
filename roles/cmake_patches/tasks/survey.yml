---
- name: survey | Find ROCm's CMake files
  become: "{{ torchyard_plan.site.become }}"
  torchyard.gpu.cmake_patch:
    rocm_path: "{{ torchyard_plan.toolkit.path }}"
  check_mode: true
  diff: false
  changed_when: false
  register: __cmake_patches_survey
