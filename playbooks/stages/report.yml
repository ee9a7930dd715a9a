---
# On the same hosts, since --limit would drop a play on localhost.
- name: Report
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  any_errors_fatal: false
  force_handlers: false # with it, end_play would forget the failures, and the exit status would be 0
  gather_facts: false
  become: false
  timeout: 0
  tags: "{{ 'untagged' if 'tagged' in ansible_skip_tags else 'always' }}"
  tasks:
    - name: Write the report
      torchyard.gpu.write_report:
        playbook: "{{ __torchyard_playbook }}"
        hosts: "{{ ansible_play_hosts_all }}"
        print: false
      run_once: true
      register: __torchyard_report

    - name: Fail hosts first, so that the summary comes last
      block:
        # Once for all if none fails, and also if many do: each failed host makes Ansible slower for the others.
        - name: Fail the hosts that did not succeed
          torchyard.gpu.fail_host:
          run_once: "{{ not 0 < __torchyard_report.short | length <= 100 }}"
          when: inventory_hostname in __torchyard_report.short or __torchyard_report.short | length > 100
      always:
        - name: End with the summary
          ansible.builtin.meta: end_play
          when: __torchyard_report.summary | torchyard.gpu.show
