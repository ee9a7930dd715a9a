---
- name: after | Run the site's hook
  block:
    - name: after | Note that the host is through
      ansible.builtin.set_fact:
        __torchyard_between_hooks: false
        torchyard_status: "{{ __torchyard_outcome.status | default('planned') }}"

    - name: after | Run torchyard_after
      ansible.builtin.include_tasks: "{{ __torchyard_settings.settings.after }}"
      when: __torchyard_settings.settings.after is truthy
  rescue:
    - name: after | Record the failure, beside any earlier one
      ansible.builtin.set_fact:
        __torchyard_outcome: "{{ __torchyard_outcome | default({}) | combine(__torchyard_hook_failed) }}"
      vars:
        __torchyard_hook_failed:
          status: "{{ 'unreachable' if torchyard_status == 'unreachable' else 'failed' }}"
          stage: "{{ __torchyard_outcome.stage | default('after') }}"
          reason: >-
            {{ [__torchyard_outcome.reason | default(none), 'torchyard_after failed, so the host may still be out of service.',
                (ansible_failed_result | torchyard.gpu.failure(ansible_failed_task.name)).reason] | select | join(' ') }}
