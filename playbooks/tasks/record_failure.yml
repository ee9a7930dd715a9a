---
# A lost host shows up as any task that missed an earlier one's result, so ask the host itself.
- name: record_failure | See whether the host still answers
  ansible.builtin.raw: "true"
  changed_when: false
  become: false
  check_mode: false
  register: __torchyard_answer

- name: record_failure | Record what became of the host
  ansible.builtin.set_fact:
    __torchyard_outcome: >-
      {{ {'stage': __torchyard_stage, 'todo': rocm_packages_todo | default([]) + cuda_toolkit_todo | default([])}
         | combine(__torchyard_lost if __torchyard_answer is unreachable else __torchyard_failed) }}
  vars:
    __torchyard_failed: "{{ ansible_failed_result | torchyard.gpu.failure(ansible_failed_task.name) | combine({'status': 'failed'}) }}"
    __torchyard_lost:
      status: unreachable
      reason: >-
        The host was lost during {{ __torchyard_stage }}: {{ __torchyard_answer.msg | default('') | trim }}
        Run again when it is back; finished work is kept.
