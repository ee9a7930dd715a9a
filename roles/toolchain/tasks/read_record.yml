---
- name: read_record | Look for the record of added packages
  ansible.builtin.stat:
    path: "{{ __toolchain_record }}"
  register: __toolchain_record_file

- name: read_record | Read it
  ansible.builtin.slurp:
    src: "{{ __toolchain_record }}"
  register: __toolchain_record_text
  when: __toolchain_record_file.stat.exists
