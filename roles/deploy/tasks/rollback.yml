---
- name: rollback | Name a damaged release
  ansible.builtin.fail:
    msg: The previous release cannot be used. {{ __torchyard_host.prefix_state.damage.previous }}
  when: "'previous' in __torchyard_host.prefix_state.damage"

- name: rollback | Name a missing release
  ansible.builtin.fail:
    msg: >-
      There is no earlier release at {{ __torchyard_host | torchyard.gpu.line_path }}/previous.
      To get another version, set it and run the build playbook.
  when: __torchyard_host.previous_release is none or __torchyard_host.previous_release == __torchyard_host.release

- name: rollback | Take the previous release
  ansible.builtin.set_fact:
    __deploy_target: "{{ __torchyard_host.previous_release | torchyard.gpu.placed(__torchyard_host, not ansible_check_mode) }}"

- name: rollback | Go back to it if it still works
  become: "{{ __torchyard_inspection.releases_need_become }}"
  block:
    - name: rollback | Verify it
      ansible.builtin.import_tasks: verify.yml
      vars:
        __deploy_rolls_back: true

    - name: rollback | Switch to it
      ansible.builtin.import_tasks: switch.yml
      vars:
        __deploy_rolls_back: true

    - name: rollback | Enter it as its users will
      ansible.builtin.import_tasks: verify_entrances.yml
      when: not ansible_check_mode

- name: rollback | Say whether it has switched
  ansible.builtin.set_fact:
    deploy_outcome: "{{ deploy_outcome | combine({'reason': __deploy_reason}) }}"
  vars:
    __deploy_reason: >-
      {{ 'The previous release works, and would become current.' if ansible_check_mode
         else 'It went back to the previous release, ' ~ __deploy_target.release.id ~ '.' }}
