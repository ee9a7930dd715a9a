---
# In: __torchyard_line, to verify another line than that of the run.
- name: verify_current | Take the release that is in use
  vars:
    __deploy_host: "{{ __torchyard_host | combine(__torchyard_line | default({})) }}"
    __deploy_damage: "{{ __deploy_host.prefix_state.damage }}"
    __deploy_develops: >-
      {{ (__deploy_host.develop is truthy or 'develop' in __deploy_damage)
         and (__torchyard_settings.settings.method == 'develop' or not (__deploy_host.release or 'current' in __deploy_damage)) }}
    __deploy_name: "{{ 'develop' if __deploy_develops else 'current' }}"
    __deploy_release: "{{ __deploy_host.develop if __deploy_develops else __deploy_host.release }}"
  block:
    - name: verify_current | Name a damaged release
      ansible.builtin.fail:
        msg: "{{ __deploy_damage[__deploy_name] }}"
      when: __deploy_name in __deploy_damage

    - name: verify_current | Name a missing release
      ansible.builtin.fail:
        msg: >-
          There is no release at {{ __deploy_host | torchyard.gpu.line_path }}/current. Run the build playbook, or
          {{ 'correct torchyard_release_name' if __deploy_host.release_name else 'set torchyard_prefix' }}.
      when: __deploy_release is falsy

    - name: verify_current | Place it on this host
      ansible.builtin.set_fact:
        __deploy_target: "{{ __deploy_release | torchyard.gpu.placed(__deploy_host) }}"

- name: verify_current | Verify it as its users meet it
  become: "{{ __torchyard_inspection.releases_need_become }}"
  block:
    - name: verify_current | Compare its files with its wheels
      ansible.builtin.import_tasks: audit.yml
      when: not __deploy_target.develops

    - name: verify_current | Verify it
      ansible.builtin.import_tasks: verify.yml
      vars:
        __deploy_is_current: "{{ not __deploy_target.develops }}"
        __deploy_audits: "{{ not __deploy_target.develops }}"
        __deploy_drift: "{{ __deploy_target.release | torchyard.gpu.drift(__torchyard_host | combine(__torchyard_line | default({}))) }}"
