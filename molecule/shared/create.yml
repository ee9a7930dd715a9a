---
- name: Start the scenario's hosts
  hosts: localhost
  connection: local
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Have the lab create the containers
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, lab, scenario-create, "{{ molecule_ephemeral_directory }}"]
        chdir: "{{ playbook_dir }}/../../tests"
        stdin: "{{ molecule_yml.platforms | to_json }}"
      changed_when: true
