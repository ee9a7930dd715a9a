---
- name: remove | Look for the mark of a builder
  ansible.builtin.stat:
    path: "{{ __torchyard_host.work_dir.path }}/{{ __source_build_marker }}"
  register: __source_build_mark

- name: remove | Remove what building left
  when: __source_build_mark.stat.exists
  block:
    - name: remove | Make sure that no build is running
      ansible.builtin.command:
        argv: [flock, --nonblock, --shared, "{{ __torchyard_host.work_dir.path }}/jobs/builder.lock", "true"]
        removes: "{{ __torchyard_host.work_dir.path }}/jobs/builder.lock"
      changed_when: false

    - name: remove | Delete sources, build trees and caches
      ansible.builtin.file:
        path: "{{ __torchyard_host.work_dir.path }}/{{ item }}"
        state: absent
      loop: "{{ __source_build_directories + [__source_build_marker] }}"
