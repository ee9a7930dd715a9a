---
- name: verify_current | Name a missing release
  ansible.builtin.fail:
    msg: There is no release at {{ __deploy_prefix }}/current. Run the build playbook, or set torchyard_prefix.
  when: not (__torchyard_host.release or __torchyard_host.develop)

- name: verify_current | Take the current release
  ansible.builtin.set_fact:
    __deploy_release: >-
      {{ (__deploy_settings.method == 'develop' and __torchyard_host.develop) or __torchyard_host.release or __torchyard_host.develop }}

- name: verify_current | Verify it
  ansible.builtin.import_tasks: verify.yml
  vars:
    __deploy_drift: "{{ __deploy_release | torchyard.gpu.drift(__torchyard_host) }}"
