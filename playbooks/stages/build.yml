---
- name: Compile what the wheelhouse lacks
  hosts: "{{ '__torchyard_builders' if '__torchyard_builders' in groups else '!all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: always
  tasks:
    - name: Build on this host
      when: __torchyard_builds and torchyard_plan.builds and __torchyard_outcome is undefined
      block:
        - name: Compile, with the builder's files changed for as long as that takes
          block:
            - name: Patch ROCm's CMake files where this torch needs it
              ansible.builtin.include_role:
                name: torchyard.gpu.cmake_patches
              when: torchyard_plan.backend == 'rocm'

            - name: Hide conda's linker
              ansible.builtin.include_role:
                name: torchyard.gpu.conda_env
                tasks_from: hide_linker
              when: torchyard_plan.python_source == 'conda'

            - name: Compile torch
              ansible.builtin.include_role:
                name: torchyard.gpu.pytorch_build

            - name: Compile torchvision
              ansible.builtin.include_role:
                name: torchyard.gpu.torchvision_build

            - name: Compile the extensions
              ansible.builtin.include_role:
                name: torchyard.gpu.extension_build
              when: torchyard_plan.projects | length > 2
          always:
            - name: Look whether the compile goes on, as after a lost connection
              ansible.builtin.include_role:
                name: torchyard.gpu.source_build
                tasks_from: see_if_idle
                rolespec_validate: false
              when: torchyard_plan.python_source == 'conda' or torchyard_plan.backend == 'rocm'

            - name: Restore conda's linker
              ansible.builtin.include_role:
                name: torchyard.gpu.conda_env
                tasks_from: restore_linker
              when: source_build_lock.rc | default(1) == 0 and torchyard_plan.python_source == 'conda'

            - name: Restore ROCm's CMake files
              ansible.builtin.include_role:
                name: torchyard.gpu.cmake_patches
                tasks_from: undo
              when: source_build_lock.rc | default(1) == 0 and torchyard_plan.backend == 'rocm'

        - name: Remove the build packages, if that is wanted
          ansible.builtin.include_role:
            name: torchyard.gpu.toolchain
            tasks_from: remove_added
          when: toolchain_remove_added | default(false) | torchyard.gpu.switch
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: build

# A host collects by itself if its packages differ from its builder's, or nothing is to be compiled.
- name: Collect the run-time packages that the wheelhouse lacks
  hosts: "{{ '__torchyard_collectors' if '__torchyard_collectors' in groups else '!all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: always
  tasks:
    - name: Collect on this host
      when:
        - __torchyard_builds and __torchyard_outcome is undefined and not ansible_check_mode
        - torchyard_plan.builder is none or hostvars[torchyard_plan.builder].__torchyard_outcome is undefined
      block:
        - name: Go into the container of another system
          ansible.builtin.include_role:
            name: torchyard.gpu.inside
          when: torchyard_plan.inside is truthy

        - name: Repair the system's own repositories
          ansible.builtin.include_role:
            name: torchyard.gpu.os_repos
          when: torchyard_plan.os.family == 'yum' and 'prepare' not in ansible_skip_tags

        - name: Install Python
          ansible.builtin.include_role:
            name: torchyard.gpu.conda_env
          when: "'prepare' not in ansible_skip_tags"

        - name: Collect the packages
          ansible.builtin.include_role:
            name: torchyard.gpu.source_build
            tasks_from: collect

        - name: Come out of the container, to be compared with the plan
          ansible.builtin.include_role:
            name: torchyard.gpu.inside
            tasks_from: finish
          when: torchyard_plan.inside is truthy
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: build
