---
- name: Install, verify and switch
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  gather_facts: false
  become: false
  ignore_unreachable: true
  tasks:
    - name: Pass over the hosts that are done or out of the run
      ansible.builtin.meta: end_host
      when: torchyard_plan is undefined or __torchyard_outcome is defined

    - name: Deploy to this host
      block:
        - name: Deploy the release
          ansible.builtin.include_role:
            name: torchyard.gpu.deploy

        - name: Record the result
          ansible.builtin.set_fact:
            __torchyard_outcome: >-
              {{ deploy_outcome | combine({'todo': rocm_packages_todo | default([]) + cuda_toolkit_todo | default([])}) }}
          when: not ansible_check_mode
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: deploy
