---
- name: run | Hand the job to the builder
  become: "{{ __source_build_site.become }}"
  block:
    - name: run | Make room for the wheels that it builds on
      ansible.builtin.file:
        path: "{{ __source_build_output }}/{{ item }}"
        state: directory
        owner: "{{ __source_build_site.build_user }}"
        mode: "0755"
      loop: "{{ __source_build_claim.entries.values() | list }}"

    - name: run | Send the wheels that it builds on
      ansible.builtin.copy:
        src: "{{ item.src }}"
        dest: "{{ __source_build_output }}/{{ item.entry }}/{{ item.name }}"
        owner: "{{ __source_build_site.build_user }}"
        mode: "0644"
      loop: "{{ __source_build_claim.wheels }}"
      loop_control:
        label: "{{ item.name }}"
      diff: false

    - name: run | Start or rejoin the job for {{ __source_build_project }}
      torchyard.gpu.build_job:
        job: "{{ __source_build_job }}"
        again: "{{ __source_build_project == 'dependencies' and __source_build_site['update'] }}"
      no_log: true # mirrors and the proxy can hold passwords

# Wheels and logs are readable by all, so this needs no root.
- name: run | Take the result
  become: false
  block:
    - name: run | Wait for {{ __source_build_project }}
      torchyard.gpu.build_wait:
        key: "{{ __source_build_claim.key }}"
        work_dir: "{{ __source_build_site.work_dir }}"
        title: "{{ __source_build_project }}"
        interval: "{{ source_build_progress_seconds }}"
        log_dir: "{{ __torchyard_settings.settings.report_dir }}/logs"
      register: __source_build_ended

    - name: run | Add to the wheelhouse the entry for {{ __source_build_project }}
      torchyard.gpu.wheelhouse_add:
        src: "{{ __source_build_ended.output }}"
        inputs: "{{ __source_build_claim.inputs }}"
        result: "{{ __source_build_ended.result }}"
      register: __source_build_added
