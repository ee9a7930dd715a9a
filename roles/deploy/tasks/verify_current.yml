---
- name: verify_current | Name a missing release
  ansible.builtin.fail:
    msg: There is no release at {{ __deploy_prefix }}/current. Run the build playbook, or set torchyard_prefix.
  when: __torchyard_host.release is none

- name: verify_current | Take the current release
  ansible.builtin.set_fact:
    __deploy_release: "{{ __torchyard_host.release }}"

- name: verify_current | Verify it
  ansible.builtin.import_tasks: verify.yml
