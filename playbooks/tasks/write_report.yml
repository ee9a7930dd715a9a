---
- name: write_report | Write the report
  torchyard.gpu.write_report:
    playbook: "{{ __torchyard_playbook }}"
    hosts: "{{ ansible_play_hosts_all }}"
  run_once: true
  register: __torchyard_report
