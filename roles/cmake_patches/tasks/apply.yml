---
- name: apply | Survey ROCm
  ansible.builtin.import_tasks: survey.yml

- name: apply | Require ROCm's development files
  ansible.builtin.fail:
    msg: >-
      No CMake package of ROCm was found under {{ torchyard_plan.toolkit.path }}.
      Install ROCm with its development files first, for example with the role torchyard.gpu.rocm_packages.
  when:
    - not ansible_check_mode
    - not (__cmake_patches_survey.files or __cmake_patches_survey.package_dirs)

- name: apply | Patch find_dependency(hip)
  become: "{{ torchyard_plan.site.become }}"
  torchyard.gpu.cmake_patch:
    rocm_path: "{{ torchyard_plan.toolkit.path }}"
  when: __cmake_patches_survey.writable

# hip_DIR does the patch's job where the files cannot be edited.
- name: apply | Name the package directories for the build
  ansible.builtin.set_fact:
    cmake_patches_env: >-
      {{ __cmake_patches_survey.package_dirs | dict2items
         | rejectattr('key', 'in', ['hip_DIR'] if __cmake_patches_survey.writable else []) | items2dict }}
