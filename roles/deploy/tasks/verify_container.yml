---
# In: deploy_container, with `entry` (the command that enters it) and `image`.
- name: verify_container | Verify inside the container
  torchyard.gpu.release_verify:
    entry: "{{ deploy_container.entry }}"
    scripts: "{{ __deploy_scripts }}"
    request: >-
      {{ __deploy_request | combine({'id': deploy_container.image, 'method': 'container', 'backend': deploy_container.backend,
                                     'versions': {}, 'torch': none, 'vision': none}) }}
    mode: "{{ __deploy_mode }}"
    device_count: "{{ __deploy_record.gpus | length }}"
    timeout: "{{ deploy_verify_minutes | float * 60 }}"
  register: __deploy_verified

- name: verify_container | Publish the result
  ansible.builtin.set_fact:
    deploy_outcome:
      status: "{{ 'verified' if __deploy_mode == 'device' else 'built' }}"
      verification: "{{ __deploy_verified.verification }}" # a lost host has none, and fails here
