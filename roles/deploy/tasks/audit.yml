---
# Out: __deploy_findings. Of the hosts that mount one release, the first hashes it for all.
- name: audit | Compare the release's files with its wheels
  vars:
    __deploy_sharers: __torchyard_share_{{ __deploy_own_audit.share }}
    __deploy_first: "{{ hostvars[groups[__deploy_sharers][0]].__deploy_shared_audit | default({}) }}"
    # By now, that host may have gone on to another line's release.
    __deploy_audit: >-
      {{ __deploy_first if 'share' in __deploy_own_audit and __deploy_first.share | default(none) == __deploy_own_audit.share
         else __deploy_own_audit }}
  module_defaults:
    torchyard.gpu.release_audit:
      prefix: "{{ __torchyard_host.prefix.path }}"
      work_dir: "{{ __torchyard_host.work_dir.path }}"
      owner: "{{ __deploy_target.release.owner }}"
      release_name: "{{ __deploy_target.name | default(omit, true) }}"
      release: "{{ __deploy_target.release }}"
      commands: "{{ __deploy_target.commands | list }}"
      waived: "{{ deploy_waived_checks | torchyard.gpu.words }}"
  block:
    - name: audit | Hash the files of a prefix that is the host's own
      torchyard.gpu.release_audit:
        even_if_shared: false
      register: __deploy_own_audit

    - name: audit | Find the hosts that share the release
      ansible.builtin.group_by:
        key: "{{ __deploy_sharers }}"
      changed_when: false
      when: "'share' in __deploy_own_audit"

    - name: audit | Hash the files of a shared prefix on one host
      torchyard.gpu.release_audit:
      register: __deploy_shared_audit
      when: "'share' in __deploy_own_audit and inventory_hostname == groups[__deploy_sharers][0]"

    - name: audit | Hash them here if that host failed
      torchyard.gpu.release_audit:
      register: __deploy_late_audit
      when: "'checks' not in __deploy_audit"

    - name: audit | Demand that the files were compared
      ansible.builtin.fail:
        msg: The host was lost while the files of release {{ __deploy_target.release.id }} were compared.
      when: __deploy_late_audit is unreachable

    - name: audit | Keep what was found
      ansible.builtin.set_fact:
        __deploy_findings: "{{ __deploy_late_audit.checks | default(__deploy_audit.checks) }}"
