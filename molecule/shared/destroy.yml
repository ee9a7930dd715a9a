---
- name: Remove the scenario's hosts
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Have the lab destroy the containers
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, lab, scenario-destroy, "{{ molecule_ephemeral_directory }}"]
        chdir: "{{ playbook_dir }}/../../tests"
      changed_when: true
