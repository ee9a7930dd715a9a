---
- name: Compare each host with its plan
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  gather_facts: false
  become: false
  ignore_unreachable: true
  tasks:
    - name: Pass over the hosts that are out of the run
      ansible.builtin.meta: end_host
      when: torchyard_plan is undefined or __torchyard_outcome is defined

    - name: Find out what the host lacks
      block:
        - name: Describe the planned release
          ansible.builtin.import_role:
            name: torchyard.gpu.deploy
            tasks_from: describe

        - name: Leave untouched a host whose builder fell short
          ansible.builtin.set_fact:
            __torchyard_outcome:
              status: skipped
              reason: There are no wheels for it, since their builder, {{ torchyard_plan.builder }}, fell short. Mend that, and run again.
          when:
            - not deploy_available
            - torchyard_plan.builder is not none
            - hostvars[torchyard_plan.builder].__torchyard_outcome.status | default('planned') != 'planned'
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: deploy

    - name: Verify a host that has its release already
      when: __torchyard_outcome is undefined and deploy_matches and not torchyard_plan.builds
      block:
        - name: Verify the current release
          ansible.builtin.include_role:
            name: torchyard.gpu.deploy
            tasks_from: verify

        - name: Record the result
          ansible.builtin.set_fact:
            __torchyard_outcome: "{{ deploy_outcome }}"
      rescue:
        # Preparing may mend it, as when a package was removed; deploying then verifies it again.
        - name: Take a host that fails the long way
          ansible.builtin.debug:
            msg: The current release does not work as the host is now, so the host is prepared again.
