---
- name: Plan the hosts
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  timeout: 0
  tasks:
    - name: Make the plans
      tags: "{{ 'untagged' if 'tagged' in ansible_skip_tags else 'always' }}"
      block:
        - name: Plan all hosts together
          torchyard.gpu.plan_hosts:
            hosts: "{{ ansible_play_hosts_all }}"
            compact: true
            for_images: "{{ __torchyard_playbook == 'image' }}"
          run_once: true
          register: __torchyard_fleet
          no_log: true # mirrors and the proxy can hold passwords

        - name: Stop here if nothing is to be done with the plans
          ansible.builtin.meta: end_play
          when: __torchyard_playbook == 'plan'

        - name: Give each host its plan
          ansible.builtin.set_fact:
            torchyard_plan: "{{ __torchyard_verdict.plan }}"
            __torchyard_outcome: "{{ __torchyard_only_planned if ansible_check_mode and not __torchyard_host.complete else omit }}"
          vars:
            __torchyard_verdict: "{{ __torchyard_fleet.verdicts[__torchyard_fleet.verdict_of[inventory_hostname]] }}"
            __torchyard_only_planned:
              status: planned
              reason: It has no Python that Ansible can use, so a dry run can show only the plan. A real run unpacks a private one first.
          when: __torchyard_verdict.status == 'planned'
          no_log: true

    # Only these tasks carry the stages' tags. On a stage itself, a tag could part a hook from its counterpart.
    - name: Read the choice of tags
      run_once: true
      block:
        - name: Start with no stage chosen
          ansible.builtin.set_fact:
            __torchyard_prepares: false
            __torchyard_builds: false
            __torchyard_deploys: false
          tags: always

        - name: Choose to prepare all hosts
          ansible.builtin.set_fact:
            __torchyard_prepares: "{{ 'prepare' in ansible_run_tags }}"
          tags: prepare

        - name: Choose to build
          ansible.builtin.set_fact:
            __torchyard_builds: true
          tags: build

        - name: Choose to deploy
          ansible.builtin.set_fact:
            __torchyard_deploys: true
          tags: deploy
