---
- name: before | Run the site's hook, but not in a dry run
  when: not ansible_check_mode
  block:
    # A file that Ansible cannot parse ends the whole run, so meet it while the host is still in service.
    - name: before | Load torchyard_after without running it
      ansible.builtin.include_tasks:
        file: "{{ __torchyard_settings.settings.after }}"
        apply: {when: false}
      when: __torchyard_settings.settings.after is truthy

    # Early, so that the hook for afterwards can undo one that failed half way.
    - name: before | Note that the host is between its hooks
      ansible.builtin.set_fact:
        __torchyard_between_hooks: true

    - name: before | Run torchyard_before
      ansible.builtin.include_tasks: "{{ __torchyard_settings.settings.before }}"
      when: __torchyard_settings.settings.before is truthy

    # At the end of the play they would be skipped, as the host has its outcome by then.
    - name: before | Run the handlers that it notified
      ansible.builtin.meta: flush_handlers

    - name: before | Leave out a host that the hook turned down
      ansible.builtin.set_fact:
        __torchyard_outcome:
          status: skipped
          reason: "{{ torchyard_skip }}"
      when: torchyard_skip | default('') is truthy
