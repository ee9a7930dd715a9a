---
- name: disarm | Make the system safe from outside
  ansible.builtin.import_tasks: finish.yml

- name: disarm | Go back in
  ansible.builtin.set_fact:
    ansible_python_interpreter: "{{ __inside_system.path }}/python"
