---
- name: remove | Remove the releases and what building left
  become: "{{ __deploy_become }}"
  block:
    - name: remove | Remove sources, build trees and caches
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
        tasks_from: remove

    # By their marks, since the prefix may hold other things.
    - name: remove | Find the releases and the Pythons under them
      ansible.builtin.find:
        paths: ["{{ __deploy_prefix }}"]
        patterns: ['[0-9.]+-(cpu|cuda|rocm)-[0-9a-f]{10}$', '\.torchyard-complete$']
        use_regex: true
        file_type: any
        hidden: true
        recurse: true
        depth: 3
      register: __deploy_found
      when: __torchyard_host.prefix.used

    - name: remove | Delete them, and the links to them
      ansible.builtin.file:
        path: "{{ item }}"
        state: absent
      loop: >-
        {{ ([__deploy_prefix ~ '/current'] if __torchyard_host.release else [])
           + ([__deploy_prefix ~ '/previous'] if __torchyard_host.previous_release else [])
           + __deploy_found.files | default([]) | map(attribute='path')
             | select('match', (__deploy_prefix | regex_escape) ~ '/(releases/[0-9][^/]*|python/conda-[^/]*/[.][^/]*)$')
             | map('regex_replace', '/[.]torchyard-complete$', '') }}
      register: __deploy_removed

    - name: remove | Demand that all were reached
      ansible.builtin.fail:
        msg: The host was lost during the removal.
      when: __deploy_found is unreachable or __deploy_removed is unreachable

- name: remove | Publish the result
  ansible.builtin.set_fact:
    deploy_outcome:
      status: skipped
      reason: "{{ 'Its releases would be removed.' if ansible_check_mode else 'It has no release any more.' }}"
