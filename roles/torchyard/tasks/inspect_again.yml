---
- name: inspect_again | Unpack a private Python and inspect with it
  block:
    - name: inspect_again | Unpack a private Python
      vars:
        __torchyard_private_python_dir: "{{ __torchyard_inspection.host.work_dir.path }}/python"
        __torchyard_private_python_become: "{{ __torchyard_inspection.needs_become and not __torchyard_inspection.host.work_dir.writable }}"
      ansible.builtin.include_tasks: private_python.yml

    - name: inspect_again | Inspect the host with it
      ansible.builtin.import_tasks: inspect_host.yml

    - name: inspect_again | Check that it works
      when: not __torchyard_inspection.host.complete | default(true)
      ansible.builtin.fail:
        msg: "{{ __torchyard_inspection.host.work_dir.path }}/python/bin/python does not run"
  rescue:
    - name: inspect_again | Record the failure
      ansible.builtin.set_fact:
        __torchyard_inspection:
          outcome:
            status: failed
            reason: >-
              The host has no Python that Ansible can use, and a private one could not be set up:
              {{ ansible_failed_result.msg | default('no message') | string | trim | trim('.') }}.
              Correct that, or install Python 3.9 or later on the host.
