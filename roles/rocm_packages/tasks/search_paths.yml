---
- name: search_paths | Add ROCm's libraries to the library path
  ansible.builtin.template:
    src: library_path.conf.j2
    dest: "{{ __rocm_packages_library_file }}"
    owner: root
    group: root
    mode: "0644"
  register: __rocm_packages_library_path

- name: search_paths | Rebuild the linker's cache
  ansible.builtin.command: /sbin/ldconfig
  when: __rocm_packages_library_path is changed or __rocm_packages_after.packages != __rocm_packages_before.packages
  changed_when: true

- name: search_paths | Add ROCm's programs to the PATH of login shells
  ansible.builtin.template:
    src: profile.sh.j2
    dest: "{{ __rocm_packages_profile_file }}"
    owner: root
    group: root
    mode: "0644"
