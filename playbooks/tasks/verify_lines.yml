---
- name: verify_lines | Verify each line
  ansible.builtin.include_tasks: verify_line.yml
  loop: "{{ __torchyard_host | torchyard.gpu.lines_in_use | list }}"
  loop_control:
    loop_var: __torchyard_line_name

- name: verify_lines | Record the result of all
  ansible.builtin.set_fact:
    __torchyard_outcome: "{{ __torchyard_line_outcomes | torchyard.gpu.all_lines(__torchyard_host) }}"
