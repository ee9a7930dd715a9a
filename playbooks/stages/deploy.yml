---
- name: Prepare, install, verify and switch one wave
  hosts: "{{ groups | select('match', '__torchyard_wave_') | sort or ['!all'] }}"
  serial: "{{ groups | select('match', '__torchyard_wave_') | sort | map('extract', groups) | map('length') or [1] }}"
  order: inventory
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: always
  tasks:
    - name: Count the failures so far
      torchyard.gpu.plan_waves:
        wave: "{{ ansible_play_batch }}"
      run_once: true
      timeout: 0
      register: __torchyard_wave

    - name: Hold back a host if too many with its key have failed
      ansible.builtin.set_fact:
        __torchyard_outcome:
          status: skipped
          reason: "{{ __torchyard_wave.held[inventory_hostname] }}"
      when: inventory_hostname in __torchyard_wave.held

    - name: Take the host out of service, and prepare it
      when: __torchyard_outcome is undefined and __torchyard_prepared is undefined and (deploy_available or ansible_check_mode)
      block:
        - name: Run the hook that comes before
          ansible.builtin.include_tasks: ../tasks/before.yml
          when: (__torchyard_settings.settings.before or __torchyard_settings.settings.after) is truthy

        - name: Go into the container of another system
          ansible.builtin.include_role:
            name: torchyard.gpu.inside
          when: torchyard_plan.inside is truthy

        - name: Provide the toolkit and Python
          ansible.builtin.include_tasks: ../tasks/prepare.yml
          when: "'prepare' not in ansible_skip_tags"
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: prepare

    - name: Deploy to the host
      when: __torchyard_outcome is undefined
      block:
        - name: Deploy the release or the container
          ansible.builtin.include_role:
            name: torchyard.gpu.{{ 'gpu_container' if torchyard_plan.method == 'container' else 'deploy' }}
          when: __torchyard_deploys

        - name: Record the result
          ansible.builtin.set_fact:
            __torchyard_outcome: >-
              {{ (gpu_container_outcome | default(deploy_outcome) if __torchyard_deploys and not ansible_check_mode else none)
                 | torchyard.gpu.success(rocm_packages_todo | default([]) + cuda_toolkit_todo | default([])) }}
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: deploy

    - name: Run the hook that comes after
      ansible.builtin.include_tasks: ../tasks/after.yml
      when: __torchyard_between_hooks | default(false)
