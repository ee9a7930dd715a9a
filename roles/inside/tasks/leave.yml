---
- name: leave | Take the host's Python again
  ansible.builtin.set_fact:
    ansible_python_interpreter: "{{ __inside_host_python }}"
  when: __inside_host_python is defined
