---
- name: fabric_round | Pair the hosts
  torchyard.gpu.plan_fabric:
    step: pair
  run_once: true
  register: __torchyard_fabric_round

- name: fabric_round | Call the other host of the pair
  when: inventory_hostname in __torchyard_fabric_round.calls
  block:
    - name: fabric_round | Run an all-reduce with it
      torchyard.gpu.fabric_step:
        step: call
        member: "{{ __torchyard_fabric.members[inventory_hostname] }}"
        token: "{{ __torchyard_fabric.token }}"
        listener: "{{ __torchyard_fabric_round.calls[inventory_hostname].listener }}"
      become: "{{ __torchyard_inspection.releases_need_become }}"
      register: __torchyard_fabric_call
  rescue:
    - name: fabric_round | Go on without an answer
      ansible.builtin.debug:
        msg: The pair counts as failed.
