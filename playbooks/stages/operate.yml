---
# Not tagged always: a site that imports remove under a tag of its own must be able to leave it out.
- name: Work on what is deployed
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tasks:
    - name: Verify every line of a host that has named ones
      ansible.builtin.include_tasks: ../tasks/verify_lines.yml
      when:
        - __torchyard_playbook == 'verify' and __torchyard_outcome is undefined
        - __torchyard_host.other_lines | default([]) | length > 0
        - not __torchyard_host.release_name and __torchyard_settings.settings.method != 'container'

    - name: Work on this host
      when: __torchyard_outcome is undefined
      block:
        - name: Name a missing Python
          ansible.builtin.fail:
            msg: The host has no Python that Ansible can use, so nothing was ever deployed to it. Run the build playbook.
          when: not __torchyard_host.complete

        - name: Carry out the {{ __torchyard_playbook }}
          ansible.builtin.include_role:
            name: torchyard.gpu.{{ 'gpu_container' if __torchyard_settings.settings.method == 'container' else 'deploy' }}
            tasks_from: "{{ __torchyard_operation }}"

        - name: Record the result
          ansible.builtin.set_fact:
            __torchyard_outcome: "{{ gpu_container_outcome | default(deploy_outcome) }}"
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: "{{ __torchyard_playbook }}"
