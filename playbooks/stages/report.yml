---
# On the same hosts, since --limit would drop a play on localhost.
- name: Report
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  gather_facts: false
  become: false
  tasks:
    - name: Report on all hosts
      ansible.builtin.import_tasks: ../tasks/write_report.yml

    - name: End well if no host fell short
      ansible.builtin.meta: end_play
      when: __torchyard_report.short | length == 0

    - name: Fail the hosts that fell short
      ansible.builtin.fail:
        msg: "{{ __torchyard_report.short[inventory_hostname] }}"
      when: inventory_hostname in __torchyard_report.short
