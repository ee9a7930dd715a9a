---
# Publishes the wheelhouse as indexes for pip. The first host that --limit leaves gives the settings, and is not contacted.
- name: Export the wheelhouse
  hosts: "{{ ['gpu_hosts' if 'gpu_hosts' in groups else 'all', 'all', 'localhost'] }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  timeout: 0
  run_once: true
  tags: "{{ 'untagged' if 'tagged' in ansible_skip_tags else 'always' }}"
  tasks:
    - name: Check Ansible and the inventory
      ansible.builtin.import_tasks: tasks/check_controller.yml

    - name: Read the settings
      torchyard.gpu.read_settings:
      register: __torchyard_settings
      no_log: true # mirrors and the proxy can hold passwords

    - name: Write the export
      torchyard.gpu.write_export:
