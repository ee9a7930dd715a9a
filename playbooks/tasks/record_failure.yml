---
- name: record_failure | Keep the cause
  ansible.builtin.set_fact:
    __torchyard_failure: >-
      {{ ansible_failed_result | torchyard.gpu.failure(ansible_failed_task.name, stage=__torchyard_stage,
                                                       todo=rocm_packages_todo | default([]) + cuda_toolkit_todo | default([])) }}
  timeout: 0

# A lost host shows up as any task that missed an earlier one's result, so ask the host itself.
- name: record_failure | Ask the host
  block:
    - name: record_failure | See whether the host still answers
      ansible.builtin.raw: "true"
      changed_when: false
      become: false
      check_mode: false
      register: __torchyard_answer

    - name: record_failure | Make safe what was installed in a container
      ansible.builtin.include_role:
        name: torchyard.gpu.inside
        tasks_from: finish
      when: __inside_host_python is defined
  rescue:
    # A failure that escaped here would cost the host its after-hook.
    - name: record_failure | Go on without an answer
      ansible.builtin.debug:
        msg: The host no longer answers commands. The report gives the failure that came first.

- name: record_failure | Record what became of the host
  ansible.builtin.set_fact:
    __torchyard_outcome: >-
      {{ ansible_failed_result | torchyard.gpu.failure(ansible_failed_task.name, stage=__torchyard_stage, answer=__torchyard_answer,
                                                       todo=__torchyard_failure.todo)
         if __torchyard_answer is unreachable else __torchyard_failure }}
