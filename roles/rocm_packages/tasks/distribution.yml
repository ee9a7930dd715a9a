---
- name: distribution | Install the packages
  torchyard.gpu.os_packages:
    name: "{{ __rocm_packages_wanted }}"

- name: distribution | Add what torch looks for and Debian keeps elsewhere
  when: torchyard_plan.needs_headers
  block:
    - name: distribution | Look whether a package has the CMake folder
      ansible.builtin.stat:
        path: "{{ __rocm_packages_debian_cmake_link }}"
      register: __rocm_packages_cmake_link

    - name: distribution | Look whether a package has the version header
      torchyard.gpu.os_packages_info:
        name: [librocm-core-dev]
      register: __rocm_packages_core

    - name: distribution | Make their directories
      ansible.builtin.file:
        path: "{{ item | dirname }}"
        state: directory
        mode: "0755"
      loop: ["{{ __rocm_packages_debian_cmake_link }}", "{{ __rocm_packages_debian_version_header }}"]

    # Without FindHIP.cmake here, torch turns ROCm off and builds for the CPU.
    - name: distribution | Link HIP's CMake folder
      ansible.builtin.file:
        path: "{{ __rocm_packages_debian_cmake_link }}"
        src: "{{ __rocm_packages_debian_cmake_target }}"
        state: link
        follow: false
        force: "{{ ansible_check_mode }}"
      when: not __rocm_packages_cmake_link.stat.exists

    - name: distribution | Write the version header
      ansible.builtin.template:
        src: rocm_version.h.j2
        dest: "{{ __rocm_packages_debian_version_header }}"
        mode: "0644"
        backup: true
      when: __rocm_packages_core.packages | length == 0
