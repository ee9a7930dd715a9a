---
- name: Compare each host with its plan
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: always
  tasks:
    - name: Stop here if the tags leave out the waves
      ansible.builtin.meta: end_play
      when: not (__torchyard_deploys or __torchyard_prepares)

    - name: Find out what the host lacks
      when: torchyard_plan is defined and __torchyard_outcome is undefined
      block:
        - name: Describe the planned release
          ansible.builtin.import_role:
            name: torchyard.gpu.deploy
            tasks_from: describe

        - name: Leave untouched a host whose builder failed
          ansible.builtin.set_fact:
            __torchyard_outcome:
              status: skipped
              reason: There are no wheels for it, since {{ __torchyard_short | first }} did not finish them. Fix that host, and run again.
          vars:
            __torchyard_short: >-
              {{ [torchyard_plan.builder, torchyard_plan.collector] | select | map('extract', hostvars)
                 | selectattr('__torchyard_outcome', 'defined') | rejectattr('__torchyard_outcome.status', 'eq', 'planned')
                 | map(attribute='inventory_hostname') }}
          when: not deploy_available and __torchyard_short | length > 0
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: deploy

    # With --tags prepare such a host joins a wave instead, to get settings that no release holds, such as rocm_packages_users.
    - name: Verify a host that has its release already
      when:
        - torchyard_plan is defined and __torchyard_outcome is undefined
        - deploy_matches and not torchyard_plan.builds and not __torchyard_prepares
      block:
        - name: Verify the current release
          ansible.builtin.include_role:
            name: torchyard.gpu.deploy
            tasks_from: verify_matching

        - name: Record the result
          ansible.builtin.set_fact:
            __torchyard_outcome: "{{ deploy_outcome }}"
      rescue:
        # It gets no outcome, so it joins a wave. Preparing may fix it, as when a package was removed.
        - name: Prepare and verify again a host whose release has stopped working
          ansible.builtin.debug:
            msg: The current release does not work as the host is now, so the host is prepared again.

    - name: Assign the waves
      torchyard.gpu.plan_waves:
      run_once: true
      timeout: 0
      register: __torchyard_waves

    - name: Stop here if no host waits
      ansible.builtin.meta: end_play
      when: __torchyard_waves.waves | length == 0

    # Groups, because a pattern cannot name every host that an inventory can.
    - name: Put each host that waits into its wave
      ansible.builtin.group_by:
        key: __torchyard_wave_{{ '%05d' | format(__torchyard_waves.waves[inventory_hostname]) }}
      changed_when: false
      when: inventory_hostname in __torchyard_waves.waves
