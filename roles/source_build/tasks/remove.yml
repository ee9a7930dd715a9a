---
- name: remove | Look for the mark of a builder
  ansible.builtin.stat:
    path: "{{ __torchyard_host.work_dir.path }}/{{ __source_build_marker }}"
  register: __source_build_mark

- name: remove | Remove what building left
  when: __source_build_mark.stat.exists
  block:
    - name: remove | Delete sources, build trees and caches
      ansible.builtin.file:
        path: "{{ __torchyard_host.work_dir.path }}/{{ item }}"
        state: absent
      loop: "{{ __source_build_directories + [__source_build_marker] }}"

    - name: remove | Look for the account that compiled instead of root
      ansible.builtin.getent:
        database: passwd
        key: "{{ __source_build_account }}"
        fail_key: false

    # By its home, since another work directory may need it.
    - name: remove | Delete that account
      ansible.builtin.user:
        name: "{{ __source_build_account }}"
        state: absent
      when: (__torchyard_host.work_dir.path ~ '/jobs') in (ansible_facts.getent_passwd[__source_build_account] or [])
