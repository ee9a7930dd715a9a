---
# Links, modules and state are repaired here, so that the host need not be taken out of service for them.
- name: verify_matching | Verify the release that the host has already
  become: "{{ torchyard_plan.site.become }}"
  vars:
    __deploy_mends: "{{ not __deploy_target.develops and __torchyard_host.prefix_state.flaws | length > 0 }}"
  block:
    - name: verify_matching | Verify it
      ansible.builtin.import_tasks: verify.yml
      vars:
        __deploy_is_current: "{{ not __deploy_target.develops and not __deploy_mends }}"

    - name: verify_matching | Repair the links, and accept the host's GPUs as they are now
      ansible.builtin.include_tasks: switch.yml
      when: __deploy_mends or (__torchyard_host.record != __deploy_target.record and not __deploy_target.develops)

    - name: verify_matching | Try the repaired links
      ansible.builtin.include_tasks: verify_entrances.yml
      when: __deploy_mends
