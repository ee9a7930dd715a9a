---
- name: Close the hooks that are open
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  gather_facts: false
  become: false
  ignore_unreachable: true
  tasks:
    - name: Run the hook that comes after
      ansible.builtin.include_tasks: ../tasks/after.yml
      when: __torchyard_between_hooks | default(false)
