---
- name: Check that the host can build what is planned
  ansible.builtin.include_tasks: prerequisites.yml
  when: source_build_recipe.command is defined

- name: Look in the wheelhouse for {{ __source_build_project }}
  torchyard.gpu.wheelhouse_claim:
    project: "{{ __source_build_project }}"
    installed_torch: "{{ __source_build_installed_torch or omit }}"
  # On CentOS 7, git comes from a software collection.
  environment: >-
    {{ __source_build_site.download_env
       | combine({'PATH': (toolchain_path + ['/usr/local/bin', '/usr/bin', '/bin']) | join(':')} if toolchain_path | default([]) else {}) }}
  become: false
  register: __source_build_claim

- name: Build what the wheelhouse lacks
  when: not __source_build_claim.present
  block:
    - name: Give the build a user and a place
      ansible.builtin.include_tasks: workspace.yml

    - name: Run the build
      ansible.builtin.include_tasks: run.yml

- name: Publish the entry's key
  ansible.builtin.set_fact:
    source_build_entries: >-
      {{ __source_build_claim.entries
         | combine({__source_build_project: __source_build_claim.key
                    if __source_build_claim.present else __source_build_added.key}) }}
