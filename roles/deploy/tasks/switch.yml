---
- name: switch | Make the verified release current
  torchyard.gpu.release_switch:
    prefix: "{{ __torchyard_host.prefix.path }}"
    work_dir: "{{ __torchyard_host.work_dir.path }}"
    owner: "{{ __deploy_target.release.owner }}"
    release_name: "{{ __deploy_target.name | default(omit, true) }}"
    release: "{{ __deploy_verified.verified }}"
    switch: "{{ __deploy_target.switches or __deploy_rolls_back | default(false) }}"
    shared: "{{ torchyard_plan.site.shared_prefix | default(false) }}"
    record: "{{ __deploy_target.record }}"
    keep: "{{ deploy_keep_releases }}"
  register: __deploy_switched

- name: switch | Demand that the switch took place
  ansible.builtin.fail:
    msg: The host was lost while it switched to release {{ __deploy_target.release.id }}.
  when: __deploy_switched is unreachable
