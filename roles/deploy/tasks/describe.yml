---
- name: describe | Look the plan's wheels up
  torchyard.gpu.wheelhouse_info:
    env: "{{ deploy_env | torchyard.gpu.environment }}"
  register: __deploy_contents

- name: describe | Place the release on this host
  ansible.builtin.set_fact:
    __deploy_target: "{{ __deploy_placed }}"
    deploy_available: "{{ __deploy_contents.present }}"
    # A damaged release needs an install. And a dry run repairs no link, so it must not call the host verified.
    deploy_matches: >-
      {{ __deploy_placed.matches and ('develop' if __deploy_placed.develops else 'current') not in __deploy_state.damage
         and (__deploy_placed.develops or not ansible_check_mode or __deploy_state.flaws | length == 0) }}
  vars:
    __deploy_state: "{{ __torchyard_host.prefix_state }}"
    __deploy_placed: "{{ __deploy_contents.release | torchyard.gpu.placed(__torchyard_host, __torchyard_settings.settings.switch) }}"
