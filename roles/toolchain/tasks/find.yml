---
- name: find | Find the compiler and git
  vars:
    __toolchain_bin: "{{ torchyard_plan.site.work_dir }}/toolchain/bin"
    __toolchain_conda: "{{ torchyard_plan.toolkit.path if torchyard_plan.toolkit.source | default('') == 'conda' else '' }}"
    __toolchain_git: "{{ __toolchain_names.git_collection ~ '/root/usr/bin/git' if __toolchain_names.git_collection and not __toolchain_conda else '' }}"
  block:
    - name: find | Look for the planned compiler
      torchyard.gpu.compiler_info:
        family: "{{ torchyard_plan.compiler.family }}"
        major: "{{ torchyard_plan.compiler.major }}"
        directories: ["{{ __toolchain_tools.paths[0] | dirname }}"]
        programs: "{{ ['git', __toolchain_git] | select }}"
      register: __toolchain_found

    - name: find | Name a missing prerequisite
      ansible.builtin.fail:
        msg: >-
          {{ __toolchain_found.problem or 'git is missing.' }}
          {{ __toolchain_from_conda if __toolchain_conda else __toolchain_from_packages }}
      vars:
        __toolchain_from_conda: The role cuda_toolkit puts it into {{ __toolchain_conda }}. If that exists, delete it and run again.
        __toolchain_from_packages: >-
          The packages are: {{ (__toolchain_tools.compiler_packages if __toolchain_found.problem else __toolchain_names.git_packages) | join(', ') }}.
          {{ 'Reinstall them, or plan the compiler that they hold.' if torchyard_plan.site.system_packages
             else 'Have them installed, or turn torchyard_system_packages on.' }}
      when:
        - __toolchain_found.problem is not none or (torchyard_plan.builds and __toolchain_found.programs | length == 0)
        - not (ansible_check_mode and (torchyard_plan.site.system_packages or __toolchain_conda is truthy))

    - name: find | Make the directory for a wrapper of the software collection's git
      ansible.builtin.file:
        path: "{{ __toolchain_bin }}"
        state: directory
        mode: "0755"
      when: __toolchain_git in __toolchain_found.programs

    - name: find | Write the wrapper
      ansible.builtin.template:
        src: git.j2
        dest: "{{ __toolchain_bin }}/git"
        mode: "0755"
      when: __toolchain_git in __toolchain_found.programs

    # In a dry run the compiler may not be there yet.
    - name: find | Publish the paths
      ansible.builtin.set_fact:
        toolchain_cc: "{{ __toolchain_found.cc or __toolchain_tools.paths[0] }}"
        toolchain_cxx: "{{ __toolchain_found.cxx or __toolchain_tools.paths[1] }}"
        toolchain_path: >-
          {{ ([__toolchain_bin] if __toolchain_git in __toolchain_found.programs else [])
             + [__toolchain_found.cc] | select | map('dirname') | reject('in', ['/usr/bin', '/bin']) }}
