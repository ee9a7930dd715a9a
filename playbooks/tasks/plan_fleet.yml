---
- name: plan_fleet | Plan all hosts together
  torchyard.gpu.plan_hosts:
    hosts: "{{ ansible_play_hosts_all }}"
  run_once: true
  register: __torchyard_fleet
  no_log: true # mirrors and the proxy can hold passwords
