---
# Each link changes by a rename. `current` goes last: it is the one that must never be wrong.
- name: switch | Keep the release that is current as the previous one
  ansible.builtin.file:
    path: "{{ __deploy_prefix }}/previous"
    src: releases/{{ __torchyard_host.release.id }}
    state: link
    follow: false
  when: __torchyard_host.release is not none and __torchyard_host.release.id != __deploy_release.id
  register: __deploy_kept

- name: switch | Make the verified release current
  ansible.builtin.file:
    path: "{{ __deploy_prefix }}/current"
    src: releases/{{ __deploy_verified.verified }}
    state: link
    follow: false
  when: __deploy_kept is not unreachable
  register: __deploy_switched

- name: switch | Demand that the switch took place
  ansible.builtin.fail:
    msg: The host was lost while it switched to release {{ __deploy_release.id }}.
  when: __deploy_kept is unreachable or __deploy_switched is unreachable
