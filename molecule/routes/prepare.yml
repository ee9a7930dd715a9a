---
- name: Make the developer an ordinary user with work in a checkout
  hosts: developer
  gather_facts: false
  vars:
    ansible_python_interpreter: /usr/bin/python3
  tasks:
    - name: Clone torch
      ansible.builtin.git:
        repo: "{{ lab_url }}/git/mini/pytorch.git"
        dest: /home/tester/pytorch
        version: v2.6.0
        update: false
      environment:
        GIT_CONFIG_PARAMETERS: "'url.{{ lab_url }}/git/mini/.insteadOf=https://github.com/pytorch/'"

    - name: Change a file, and do not commit it
      ansible.builtin.lineinfile:
        path: /home/tester/pytorch/torch/__init__.py
        line: MINE = 1

    - name: Take sudo away
      ansible.builtin.file:
        path: /etc/sudoers.d/tester
        state: absent
      become: true
