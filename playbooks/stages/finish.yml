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
    # A playbook that imports this one must find its later tasks on the host again.
    - name: Come out of the container
      ansible.builtin.include_role:
        name: torchyard.gpu.inside
        tasks_from: leave
      when: __inside_host_python is defined

    - name: Stop here if no host was a builder
      ansible.builtin.meta: end_play
      when: "'__torchyard_builders' not in groups"

    - name: Run the hook that comes after
      ansible.builtin.include_tasks: ../tasks/after.yml
      when: __torchyard_between_hooks | default(false)
