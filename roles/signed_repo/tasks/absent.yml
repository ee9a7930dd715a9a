---
- name: absent | Remove the entry and the key of {{ signed_repo_name }}
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop: "{{ __signed_repo_files.values() | list }}"
