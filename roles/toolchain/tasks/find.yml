---
- name: find | Look for the planned compiler
  torchyard.gpu.compiler_info:
    family: "{{ torchyard_plan.compiler.family }}"
    major: "{{ __toolchain_major }}"
    directories: ["{{ __toolchain_compiler.path | dirname }}"]
    programs: "{{ ['git'] + ([__toolchain_git_collection ~ '/root/usr/bin/git'] if __toolchain_git_collection else []) }}"
  register: __toolchain_found

- name: find | Name a missing prerequisite
  ansible.builtin.fail:
    msg: >-
      {{ __toolchain_found.problem or 'git is missing.' }}
      The packages are: {{ (__toolchain_compiler.packages if __toolchain_found.problem else __toolchain_git_packages) | join(', ') }}.
      {{ 'Reinstall them, or plan the compiler that they hold.' if torchyard_plan.site.system_packages
         else 'Have them installed, or turn torchyard_system_packages on.' }}
  when:
    - __toolchain_found.problem is not none or (torchyard_plan.builds and __toolchain_found.programs | length == 0)
    - not (ansible_check_mode and torchyard_plan.site.system_packages)

- name: find | Wrap the software collection's git
  when: __toolchain_wraps_git
  block:
    - name: find | Make the directory for the wrapper
      ansible.builtin.file:
        path: "{{ __toolchain_directory }}/bin"
        state: directory
        mode: "0755"

    - name: find | Write the wrapper
      ansible.builtin.template:
        src: git.j2
        dest: "{{ __toolchain_directory }}/bin/git"
        mode: "0755"

# In a dry run the compiler may not be there yet.
- name: find | Publish the paths
  ansible.builtin.set_fact:
    toolchain_cc: "{{ __toolchain_found.cc or __toolchain_compiler.path | format(__toolchain_commands.cc) }}"
    toolchain_cxx: "{{ __toolchain_found.cxx or __toolchain_compiler.path | format(__toolchain_commands.cxx) }}"
    toolchain_path: >-
      {{ ([__toolchain_directory ~ '/bin'] if __toolchain_wraps_git else [])
         + [__toolchain_found.cc] | select | map('dirname') | reject('in', ['/usr/bin', '/bin']) }}
