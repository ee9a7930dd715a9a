---
- name: Serve torchaudio's source, and give the builder a quick compiler
  hosts: builder
  gather_facts: false
  tasks:
    - name: Have the lab serve Debian's source of torchaudio
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, lab, real-sources, audio]
        chdir: "{{ playbook_dir }}/../../tests"
      delegate_to: localhost
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      changed_when: true

    # Both projects put -O3 after CXXFLAGS.
    - name: Write a compiler that does not optimise
      ansible.builtin.copy:
        dest: /usr/local/bin/g++-O0
        content: |
          #!/bin/sh
          exec /usr/bin/g++ "$@" -O0 -g0
        mode: "0755"
      become: true
      vars:
        ansible_python_interpreter: /usr/bin/python3
