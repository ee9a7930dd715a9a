---
- name: load | Read the package names of {{ torchyard_plan.os.release }}
  ansible.builtin.include_vars: "{{ role_path }}/vars/os/{{ item }}"
  loop: "{{ __toolchain_os_files }}"
  when: (role_path ~ '/vars/os/' ~ item) is file
