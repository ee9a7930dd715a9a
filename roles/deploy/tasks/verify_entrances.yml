---
- name: verify_entrances | Enter the release through current and the module
  torchyard.gpu.release_verify:
    path: "{{ __deploy_target.path }}"
    current_in: "{{ __torchyard_host.prefix.path }}"
    release_name: "{{ __deploy_target.name | default(omit, true) }}"
    only_entrances: true
    request: {}
    mode: build_only
  register: __deploy_entered

- name: verify_entrances | Add that to the result
  ansible.builtin.set_fact: # a lost host has no checks, and fails here
    deploy_outcome: "{{ deploy_outcome | combine({'verification': deploy_outcome.verification + __deploy_entered.verification}) }}"
