---
- name: verify | Verify the release as its owner
  torchyard.gpu.release_verify:
    path: "{{ __deploy_path }}"
    scripts: "{{ __deploy_scripts }}"
    request: "{{ __deploy_request }}"
    drift: "{{ __deploy_drift | default([]) }}"
    mode: "{{ __deploy_mode }}"
    device_count: "{{ __torchyard_host.gpu.devices | selectattr('used') | length }}"
    timeout: "{{ deploy_verify_minutes | float * 60 }}"
  become: "{{ __deploy_become }}"
  register: __deploy_verified

# An unreachable host gets here too, and must get no further.
- name: verify | Demand this run's verification record
  ansible.builtin.fail:
    msg: The host was lost before release {{ __deploy_release.id }} was verified.
  when: __deploy_verified.verified | default(none) != __deploy_release.id

- name: verify | Publish the result
  ansible.builtin.set_fact:
    deploy_outcome:
      status: "{{ 'verified' if __deploy_mode == 'device' else 'built' }}"
      verification: "{{ __deploy_verified.verification }}"
      plan: "{{ __deploy_release }}" # for the playbooks that make none
      reason: >-
        {{ none if __deploy_switches else 'The release is ready, and not current, since torchyard_switch is false.' }}
      wheels: "{{ __deploy_release.wheels }}"
      builds: "{{ __deploy_stock.builds | default([]) }}"
      release:
        id: "{{ __deploy_release.id }}"
        path: "{{ __deploy_path }}"
        current: "{{ __deploy_switches }}"
        python: "{{ __deploy_entrance }}/bin/python"
        activate: "{{ __deploy_entrance }}/bin/activate"
