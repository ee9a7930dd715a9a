---
- name: Make the host fit for Podman
  hosts: gpu_hosts
  gather_facts: false
  vars:
    ansible_python_interpreter: /usr/bin/python3
  tasks:
    - name: Add a user who has no sudo, and no ids to lend to a container
      ansible.builtin.command:
        argv: [useradd, --create-home, --shell=/bin/bash, --key=SUB_UID_COUNT=0, --key=SUB_GID_COUNT=0, student]
        creates: /home/student
      become: true

    - name: Load the other system's image
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, lab, load, "{{ lab_container }}", ubuntu-18.04]
        chdir: "{{ playbook_dir }}/../../tests"
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      delegate_to: localhost
      changed_when: true
