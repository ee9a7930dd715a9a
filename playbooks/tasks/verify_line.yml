---
# A line that fails must not keep the others from being verified.
- name: verify_line | Verify one line
  vars:
    __torchyard_line: "{{ (__torchyard_host | torchyard.gpu.lines_in_use)[__torchyard_line_name] }}"
  block:
    - name: verify_line | Verify its current release
      ansible.builtin.include_role:
        name: torchyard.gpu.deploy
        tasks_from: verify_current

    - name: verify_line | Record the result
      ansible.builtin.set_fact:
        __torchyard_outcome: "{{ deploy_outcome }}"
  rescue:
    - name: verify_line | Record the failure
      ansible.builtin.include_tasks: record_failure.yml
      vars:
        __torchyard_stage: verify

- name: verify_line | Keep the result under the line's name
  ansible.builtin.set_fact:
    __torchyard_line_outcomes: "{{ __torchyard_line_outcomes | default({}) | combine({__torchyard_line_name: __torchyard_outcome}) }}"
