---
# The next plays run on these few hosts alone, so that the others cost nothing there.
- name: Find the hosts that compile or collect
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  timeout: 0
  tags: always
  tasks:
    - name: Refuse to run without the stages before
      ansible.builtin.fail:
        msg: This playbook is a stage of torchyard.gpu.build. To prepare hosts and no more, run that with --tags prepare.
      run_once: true
      when: __torchyard_fleet is undefined

    - name: Stop here if the tags leave out the builders, or the wheelhouse lacks nothing
      ansible.builtin.meta: end_play
      vars:
        __torchyard_plans: "{{ __torchyard_fleet.verdicts | map(attribute='plan') | select }}"
      when: >-
        not (__torchyard_builds | default(true) or __torchyard_prepares)
        or not (__torchyard_plans | map(attribute='builds') is any or __torchyard_plans | map(attribute='collects') is any)

    - name: Put each of them into its group
      ansible.builtin.group_by:
        key: __torchyard_{{ 'builders' if torchyard_plan.builds else 'collectors' }}
      changed_when: false
      when: torchyard_plan is defined and __torchyard_outcome is undefined and (torchyard_plan.builds or torchyard_plan.collects)

# The hosts that do not build are prepared in their waves, by the same tasks.
- name: Prepare the builders
  hosts: "{{ '__torchyard_builders' if '__torchyard_builders' in groups else '!all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: always
  tasks:
    - name: Take the builder out of service, and prepare it
      when:
        - torchyard_plan.builds and __torchyard_outcome is undefined
        - __torchyard_family is undefined or torchyard_plan.os.family == __torchyard_family
      block:
        - name: Run the hook that comes before
          ansible.builtin.include_tasks: ../tasks/before.yml
          when: (__torchyard_settings.settings.before or __torchyard_settings.settings.after) is truthy

        - name: Go into the container of another system
          ansible.builtin.include_role:
            name: torchyard.gpu.inside
          when: torchyard_plan.inside is truthy

        - name: Provide the toolkit, the compiler and Python
          ansible.builtin.include_tasks: ../tasks/prepare.yml
          when: "'prepare' not in ansible_skip_tags"
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: prepare
