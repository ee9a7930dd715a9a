---
- name: remove | Look for the mark of a builder
  ansible.builtin.stat:
    path: "{{ __torchyard_host.work_dir.path }}/{{ __source_build_marker }}"
  register: __source_build_mark

- name: remove | Remove what building left
  when: __source_build_mark.stat.exists
  block:
    - name: remove | Look whether a build is running
      ansible.builtin.import_tasks: see_if_idle.yml

    - name: remove | Keep out of a running build
      ansible.builtin.fail:
        msg: A build is running on this host. Wait for it, or end it with the playbook cancel.
      when: source_build_lock.rc != 0

    - name: remove | Delete sources, build trees and caches
      ansible.builtin.file:
        path: "{{ __torchyard_host.work_dir.path }}/{{ item }}"
        state: absent
      loop: "{{ __source_build_directories + [__source_build_marker] }}"
