---
# In: __deploy_subject, with the release's `path`, `current_in` and `name`, or a container's `entry` and `request`.
- name: run_checks | Verify it as its user
  torchyard.gpu.release_verify:
    path: "{{ __deploy_subject.path | default(omit) }}"
    current_in: "{{ __deploy_subject.current_in | default(omit, true) }}"
    release_name: "{{ __deploy_subject.name | default(omit, true) }}"
    import_kept: "{{ __deploy_audits | default(false) }}"
    findings: "{{ __deploy_findings if __deploy_audits | default(false) else [] }}"
    entry: "{{ __deploy_subject.entry | default(omit) }}"
    request: "{{ __deploy_request | combine(__deploy_subject.request | default({})) }}"
    drift: "{{ __deploy_drift | default([]) }}"
    rollback: "{{ __deploy_rolls_back | default(false) }}"
    mode: "{{ __deploy_mode }}"
    device_count: "{{ __torchyard_host.gpu.devices | selectattr('used') | length }}"
    timeout: "{{ deploy_verify_minutes | float * 60 }}"
  vars:
    __deploy_request:
      checks: "{{ __torchyard_settings.settings.all_checks }}"
      test_files: "{{ __torchyard_settings.settings.test_files }}"
      test_failures_allowed: "{{ deploy_test_failures_allowed | int }}"
      mnist: "{{ __torchyard_settings.settings.mnist }}"
      packages: "{{ __torchyard_settings.settings.packages }}"
      waived: "{{ deploy_waived_checks | torchyard.gpu.words }}"
    # The plan's, where there is one: a builder without a GPU is planned for build_only whatever its settings say.
    __deploy_mode: "{{ torchyard_plan.verify | default(__torchyard_settings.settings.verify) }}"
  register: __deploy_verified
