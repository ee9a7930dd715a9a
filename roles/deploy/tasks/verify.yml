---
# In: __deploy_is_current, if the release is to be entered as its users enter it.
- name: verify | Verify the release
  ansible.builtin.import_tasks: run_checks.yml
  vars:
    __deploy_subject:
      path: "{{ __deploy_target.path }}"
      name: "{{ __deploy_target.name }}"
      current_in: "{{ __torchyard_host.prefix.path if __deploy_is_current | default(false) else '' }}"

# An unreachable host gets here too, and must get no further.
- name: verify | Demand this run's verification record
  ansible.builtin.fail:
    msg: The host was lost before release {{ __deploy_target.release.id }} was verified.
  when: __deploy_verified.verified | default(none) != __deploy_target.release.id

- name: verify | Publish the result
  ansible.builtin.set_fact:
    deploy_outcome:
      status: "{{ __deploy_verified.status }}"
      verification: "{{ __deploy_verified.verification }}"
      plan: "{{ __deploy_target.release }}" # for the playbooks that make none
      reason: >-
        {{ none if __deploy_target.switches else 'The release is ready, and not current, since torchyard_switch is false.' }}
      wheels: "{{ __deploy_target.release.wheels }}"
      builds: "{{ __deploy_contents.builds | default([]) }}"
      release:
        id: "{{ __deploy_target.release.id }}"
        name: "{{ __deploy_target.name }}"
        path: "{{ __deploy_target.path }}"
        current: "{{ __deploy_target.switches }}"
        python: "{{ __deploy_target.entrance }}/bin/python"
        activate: "{{ __deploy_target.entrance }}/bin/activate"
