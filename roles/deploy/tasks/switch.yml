---
- name: switch | Make the verified release current
  torchyard.gpu.release_switch:
    prefix: "{{ __deploy_prefix }}"
    work_dir: "{{ __deploy_work_dir }}"
    owner: "{{ __deploy_release.owner }}"
    release: "{{ __deploy_verified.verified }}"
    switch: "{{ __deploy_switches }}"
    shared: "{{ torchyard_plan.site.shared_prefix | default(false) }}"
    record: "{{ __deploy_record }}"
    keep: "{{ deploy_keep_releases }}"
  become: "{{ __deploy_become }}"
  register: __deploy_switched

- name: switch | Demand that the switch took place
  ansible.builtin.fail:
    msg: The host was lost while it switched to release {{ __deploy_release.id }}.
  when: __deploy_switched is unreachable
