---
# In: __source_build_project, which is a project's name, `dependencies` or `ready_made`.
- name: entry | Check that the host can build what is planned
  ansible.builtin.include_tasks: prerequisites.yml
  when: __source_build_project not in __source_build_collected and __source_build_compiler.cc is undefined

- name: entry | Forget the entries of an earlier plan
  ansible.builtin.set_fact:
    source_build_entries: {}
  when: __source_build_entries_for | default(torchyard_plan.key) != torchyard_plan.key

- name: entry | Give the controller a pip that can find a source distribution
  ansible.builtin.include_tasks: controllers_python.yml
  when:
    - torchyard_plan.site.fetch == 'controller'
    - torchyard_plan.projects | selectattr('name', 'eq', __source_build_project) | selectattr('source.sdist', 'defined') | length > 0

- name: entry | Find the commit of {{ __source_build_project }}
  torchyard.gpu.resolve_source:
    project: "{{ __source_build_project }}"
    python: "{{ torchyard_plan.site.downloads }}/.tools/python-{{ torchyard_plan.python }}/bin/python"
  # On CentOS 7, git comes from a software collection.
  environment: "{{ {'PATH': (toolchain_path + ['/usr/local/bin', '/usr/bin', '/bin']) | join(':')} if toolchain_path | default([]) else {} }}"
  become: false
  when: __source_build_project not in __source_build_collected

- name: entry | Look in the wheelhouse for {{ __source_build_project }}
  torchyard.gpu.wheelhouse_claim:
    project: "{{ __source_build_project }}"
    settled: "{{ source_build_entries | default({}) }}"
  register: __source_build_claim

- name: entry | Build what the wheelhouse lacks
  when: not __source_build_claim.present
  vars:
    __source_build_tools:
      cc: "{{ __source_build_compiler.cc | default(none) }}"
      cxx: "{{ __source_build_compiler.cxx | default(none) }}"
      path: "{{ toolchain_path | default([]) }}"
      toolkit_env: "{{ rocm_packages_build_env | default({}) }}"
      torch_env: "{{ cmake_patches_env | default({}) }}"
    __source_build_tuning:
      jobs: "{{ source_build_jobs }}"
      niceness: "{{ source_build_niceness }}"
      desktop: "{{ source_build_desktop }}"
      stall_minutes: "{{ source_build_stall_minutes }}"
      keep_days: "{{ source_build_keep_days }}"
      ccache_size: "{{ source_build_ccache_size }}"
      shared_cache: "{{ source_build_shared_cache }}"
  block:
    - name: entry | Give the build a user and a place
      ansible.builtin.include_tasks: workspace.yml
      when: __source_build_place | default(none) != torchyard_plan.site.work_dir

    - name: entry | Hold a trial before the first compile
      ansible.builtin.include_tasks: trial.yml
      when:
        - source_build_trial | torchyard.gpu.switch and __source_build_project not in __source_build_collected
        - __source_build_tried | default(none) != torchyard_plan.key

    - name: entry | Fetch on the controller what the build would download
      ansible.builtin.include_tasks: fetch.yml
      when: torchyard_plan.site.fetch == 'controller'

    - name: entry | Run the build
      ansible.builtin.include_tasks: run.yml

- name: entry | Publish the entry's key
  ansible.builtin.set_fact:
    source_build_entries: >-
      {{ source_build_entries | default({}) | combine(__source_build_claim.entries, {__source_build_project: __source_build_key}) }}
    __source_build_entries_for: "{{ torchyard_plan.key }}"
  vars:
    __source_build_key: "{{ __source_build_claim.key if __source_build_claim.present or not __source_build_claim.inputs else __source_build_added.key }}"
