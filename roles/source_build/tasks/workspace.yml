---
- name: workspace | Set the work directory up
  become: "{{ torchyard_plan.site.become }}"
  vars:
    __source_build_names: "{{ __source_build_listing.files | map(attribute='path') | map('basename') }}"
  block:
    - name: workspace | Create the work directory
      ansible.builtin.file:
        path: "{{ torchyard_plan.site.work_dir }}"
        state: directory
        mode: u+rwx,go+x

    - name: workspace | Mark the directories as the collection's, unless they are someone else's
      torchyard.gpu.build_place:
        work_dir: "{{ torchyard_plan.site.work_dir }}"
      register: __source_build_marked

    - name: workspace | List those that are there
      ansible.builtin.find:
        paths: ["{{ torchyard_plan.site.work_dir }}"]
        patterns: "{{ __source_build_marked.directories }}"
        file_type: any
      register: __source_build_listing

    - name: workspace | Provide the account that compiles instead of root
      ansible.builtin.import_tasks: account.yml

    # One command, since a loop costs a connection for each.
    - name: workspace | Create the build user's directories
      ansible.builtin.command:
        argv: "{{ ['install', '-d', '-m', '755', '-o', torchyard_plan.site.build_user, '--'] + __source_build_missing_directories }}"
        chdir: "{{ torchyard_plan.site.work_dir }}"
      vars:
        __source_build_missing_directories: "{{ __source_build_marked.directories | difference(__source_build_names) | sort }}"
      when: __source_build_missing_directories | length > 0
      changed_when: true

    - name: workspace | Create the directory of the developer's environment
      ansible.builtin.file:
        path: "{{ torchyard_plan.site.prefix }}/develop"
        state: directory
        owner: "{{ torchyard_plan.site.user }}"
        mode: u+rwx
      when: torchyard_plan.projects[0].origin == 'editable'

    - name: workspace | Hand over what an earlier build user left
      ansible.builtin.file:
        path: "{{ item }}"
        owner: "{{ torchyard_plan.site.build_user }}"
        recurse: true
        follow: false
      loop: >-
        {{ __source_build_listing.files | selectattr('isdir') | rejectattr('pw_name', 'eq', torchyard_plan.site.build_user)
           | map(attribute='path') }}

    - name: workspace | Note that the place is ready
      ansible.builtin.set_fact:
        __source_build_place: "{{ torchyard_plan.site.work_dir }}"
