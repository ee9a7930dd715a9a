---
- name: Check that the host can build what is planned
  ansible.builtin.include_tasks: prerequisites.yml
  when: __source_build_compiles and __source_build_compiler.cc is undefined

- name: Find the commit of {{ __source_build_project }}
  torchyard.gpu.resolve_source:
    project: "{{ __source_build_project }}"
  # On CentOS 7, git comes from a software collection.
  environment: >-
    {{ __source_build_site.download_env
       | combine({'PATH': (toolchain_path + ['/usr/local/bin', '/usr/bin', '/bin']) | join(':')} if toolchain_path | default([]) else {}) }}
  become: false
  when: __source_build_compiles
  register: __source_build_resolved

- name: Look in the wheelhouse for {{ __source_build_project }}
  torchyard.gpu.wheelhouse_claim:
    project: "{{ __source_build_project }}"
  register: __source_build_claim

- name: Build what the wheelhouse lacks
  when: not __source_build_claim.present
  block:
    - name: Give the build a user and a place
      ansible.builtin.include_tasks: workspace.yml
      when: __source_build_place | default(none) != __source_build_site.work_dir

    - name: Fetch on the controller what the build would download
      ansible.builtin.include_tasks: fetch.yml
      when: __source_build_offline

    - name: Run the build
      ansible.builtin.include_tasks: run.yml

- name: Publish the entry's key
  ansible.builtin.set_fact:
    source_build_entries: >-
      {{ __source_build_claim.entries
         | combine({__source_build_project: __source_build_claim.key
                    if __source_build_claim.present or __source_build_develops else __source_build_added.key}) }}
