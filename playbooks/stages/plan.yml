---
- name: Plan the hosts
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  gather_facts: false
  become: false
  tasks:
    - name: Plan the fleet
      ansible.builtin.import_tasks: ../tasks/plan_fleet.yml

    - name: Stop here if nothing is to be done with the plans
      ansible.builtin.meta: end_play
      when: __torchyard_playbook == 'plan'

    - name: Give each host its plan
      ansible.builtin.set_fact:
        torchyard_plan: "{{ __torchyard_fleet.hosts[inventory_hostname].plan }}"
      when: __torchyard_fleet.hosts[inventory_hostname].status == 'planned'
      no_log: true

    - name: End a dry run here on a host that has no Python for Ansible
      ansible.builtin.set_fact:
        __torchyard_outcome:
          status: planned
          reason: It has no Python that Ansible can use, so a dry run can show only the plan. A real run unpacks a private one first.
      when: ansible_check_mode and torchyard_plan is defined and not __torchyard_host.complete
