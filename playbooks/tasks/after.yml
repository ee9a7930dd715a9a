---
- name: after | Run the site's hook
  timeout: 0 # task_timeout must not leave a host out of service
  block:
    - name: after | Note that the host is through
      ansible.builtin.set_fact:
        __torchyard_between_hooks: false
        torchyard_status: "{{ __torchyard_outcome.status | default('planned') }}"

    - name: after | Come out of the container
      ansible.builtin.include_role:
        name: torchyard.gpu.inside
        tasks_from: leave
      when: __inside_host_python is defined

    - name: after | Run torchyard_after
      ansible.builtin.include_tasks: "{{ __torchyard_settings.settings.after }}"
      when: __torchyard_settings.settings.after is truthy

    # Here, so that a failure reaches the report.
    - name: after | Run the handlers that it notified
      ansible.builtin.meta: flush_handlers
  rescue:
    - name: after | Record the failure, beside any earlier one
      ansible.builtin.set_fact:
        __torchyard_outcome: >-
          {{ ansible_failed_result | torchyard.gpu.failure(ansible_failed_task.name, stage='after', earlier=__torchyard_outcome | default({})) }}
