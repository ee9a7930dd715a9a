---
- name: Close the hooks that are open
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: always
  tasks:
    - name: Stop here if no host was a builder
      ansible.builtin.meta: end_play
      when: "'__torchyard_builders' not in groups"

    - name: Run the hook that comes after
      ansible.builtin.include_tasks: ../tasks/after.yml
      when: __torchyard_between_hooks | default(false)
