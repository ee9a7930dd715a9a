---
- name: demand_hosts | Fail if the inventory or --limit leaves no host
  run_once: true
  vars:
    __torchyard_listed: "{{ groups.gpu_hosts | default(groups.all) }}"
  when: ansible_play_hosts_all[0] not in __torchyard_listed
  block:
    - name: demand_hosts | Find the place of the report
      torchyard.gpu.read_settings:
      vars:
        torchyard_report_dir: "{{ hostvars[__torchyard_listed[0] | default(inventory_hostname)].torchyard_report_dir | default(none) }}"
      register: __torchyard_no_host
      no_log: true

    - name: demand_hosts | Replace the report of the run before
      torchyard.gpu.write_report:
        playbook: "{{ __torchyard_playbook }}"
        hosts: []
        print: false
        directory: "{{ __torchyard_no_host.settings.report_dir }}"

    - name: demand_hosts | Say why there is no host
      ansible.builtin.fail:
        msg: >-
          {{ '--limit ' ~ ansible_limit ~ ' leaves no host of the group gpu_hosts, so nothing was done. Name hosts of that group.'
             if __torchyard_listed
             else 'No host is listed, so nothing was done. Add yours to the group gpu_hosts; the file gpu_hosts shows how.' }}
