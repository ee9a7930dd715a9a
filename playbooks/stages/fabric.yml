---
# The action plan_fabric reads what these tasks register. It takes a missing answer for a failure.
- name: Check the network between the hosts
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  timeout: 0
  tags: "{{ 'untagged' if 'tagged' in ansible_skip_tags else 'always' }}"
  tasks:
    - name: Choose the hosts that take part
      torchyard.gpu.plan_fabric:
        step: choose
      run_once: true
      register: __torchyard_fabric

    - name: Stop here if none does
      ansible.builtin.meta: end_play
      when: __torchyard_fabric.members | length == 0

    - name: Start the listeners
      when: inventory_hostname in __torchyard_fabric.members
      block:
        - name: Wait for calls in the background
          torchyard.gpu.fabric_step:
            step: listen
            member: "{{ __torchyard_fabric.members[inventory_hostname] }}"
            token: "{{ __torchyard_fabric.token }}"
          become: "{{ __torchyard_inspection.releases_need_become }}"
          register: __torchyard_fabric_listener
      rescue:
        - name: Go on without this host
          ansible.builtin.debug:
            msg: This host is left out of the network check. The report says why.

    - name: Run the pairs, round by round
      ansible.builtin.include_tasks: ../tasks/fabric_round.yml
      loop: "{{ range(__torchyard_fabric.rounds) | list }}"

    - name: Stop the listeners
      when: __torchyard_fabric_listener.answer.file is defined
      block:
        - name: Stop waiting for calls
          torchyard.gpu.fabric_step:
            step: stop
            member: "{{ __torchyard_fabric.members[inventory_hostname] }}"
            token: "{{ __torchyard_fabric.token }}"
            listener: "{{ __torchyard_fabric_listener.answer }}"
          become: "{{ __torchyard_inspection.releases_need_become }}"
      rescue:
        - name: Leave the listener to itself
          ansible.builtin.debug:
            msg: The listener of the network check could not be stopped. It will end by itself.

    - name: Find the hosts that are at fault
      torchyard.gpu.plan_fabric:
        step: judge
      run_once: true
      register: __torchyard_fabric_verdict

    - name: Record the result
      ansible.builtin.set_fact:
        __torchyard_outcome: "{{ __torchyard_outcome | combine(__torchyard_fabric_verdict.outcomes[inventory_hostname]) }}"
      when: inventory_hostname in __torchyard_fabric.members
