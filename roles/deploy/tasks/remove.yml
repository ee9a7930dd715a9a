---
- name: remove | Remove what the collection added
  become: "{{ __torchyard_inspection.releases_need_become }}"
  vars:
    # What the lines share goes only when no name is given, and no line is left.
    __deploy_takes_all: "{{ not __torchyard_host.release_name and __deploy_removed.lines | default(['unknown']) | length == 0 }}"
  block:
    - name: remove | Look whether a build is running
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
        tasks_from: see_if_idle

    - name: remove | Keep out of a running build
      ansible.builtin.fail:
        msg: A build is running on this host. Wait for it, or end it with the playbook cancel.
      when: source_build_lock.rc != 0

    - name: remove | Remove the releases
      torchyard.gpu.release_remove:
        prefix: "{{ __torchyard_host.prefix.path }}"
        work_dir: "{{ __torchyard_host.work_dir.path }}"
        owner: "{{ __torchyard_host.release.owner | default(__torchyard_host.owner.name) }}"
        release_name: "{{ __torchyard_host.release_name | default(omit, true) }}"
        shared: "{{ __torchyard_host.prefix.network if __deploy_shared is none else __deploy_shared }}"
      vars:
        __deploy_shared: "{{ __torchyard_settings.settings.shared_prefix }}"
      register: __deploy_removed

    - name: remove | Remove the containers and their systems
      torchyard.gpu.inside_system:
        prefix: "{{ __torchyard_host.prefix.path }}"
        state: absent
      when: __deploy_takes_all

    - name: remove | Remove sources, build trees and caches
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
        tasks_from: remove
      when: __deploy_takes_all

    - name: remove | Remove packages and repositories
      ansible.builtin.include_tasks: remove_from_system.yml
      when: __deploy_takes_all and __torchyard_settings.settings.system_packages and __torchyard_host.package_manager is not none

    # Last, and without Python, since modules may be running on this one.
    - name: remove | Remove the private Python, and the work directory if that has emptied it
      ansible.builtin.script:
        cmd: remove_python.sh {{ __torchyard_host.work_dir.path | quote }}
        executable: sh
      when: __deploy_takes_all and __torchyard_host.work_dir.used
      register: __deploy_last
      changed_when: "'torchyard removed' in __deploy_last.stdout | default('')"

    - name: remove | Demand that all were reached
      ansible.builtin.fail:
        msg: The host was lost during the removal.
      when: __deploy_removed is unreachable or __deploy_last is unreachable

- name: remove | Publish the result
  vars:
    __deploy_named_lines: "{{ __deploy_removed.lines | reject('eq', 'current') | list }}"
    __deploy_which: >-
      {{ ' releases named ' ~ __torchyard_host.release_name if __torchyard_host.release_name
         else ' releases without a name' if __deploy_named_lines else ' releases' }}
  ansible.builtin.set_fact:
    deploy_outcome:
      status: skipped
      reason: >-
        {{ 'It has no' ~ __deploy_which ~ '.' if __torchyard_host.release_name and not __deploy_removed.removed
           else 'Its' ~ __deploy_which ~ ' would be removed.' if ansible_check_mode
           else 'Its' ~ __deploy_which ~ ' were removed.' if __deploy_removed.removed
           else 'It has no' ~ __deploy_which ~ ' any more.' }}{{
        ' These lines stay, with all that they need: ' ~ __deploy_named_lines | join(', ')
        ~ '. To remove one, name it in torchyard_release_name.' if __deploy_named_lines else '' }}{{
        ' The shared prefix stays for other hosts. Delete the file of one that is gone: ' ~ __deploy_removed.hosts[:5] | join(', ')
        ~ '.' if __deploy_removed.hosts else '' }}{{
        ' What the collection did not make stays, such as ' ~ __deploy_removed.foreign[:5] | join(', ')
        ~ '.' if __deploy_removed.foreign else '' }}
      todo: >-
        {{ ['The GPU packages that the collection added stay. To remove them, add -e torchyard_allow=replace_toolkit,driver.']
           if __deploy_staying.removed | default([]) else [] }}
