---
- name: workspace | Set the work directory up
  become: "{{ __source_build_site.become }}"
  vars:
    __source_build_names: "{{ __source_build_listing.files | map(attribute='path') | map('basename') }}"
  block:
    - name: workspace | Create the work directory
      ansible.builtin.file:
        path: "{{ __source_build_site.work_dir }}"
        state: directory
        mode: u+rwx,go+x

    - name: workspace | List what is in it
      ansible.builtin.find:
        paths: ["{{ __source_build_site.work_dir }}"]
        patterns: "{{ __source_build_directories + [__source_build_marker] }}"
        file_type: any
        hidden: true
      register: __source_build_listing

    - name: workspace | Keep out of directories that are someone else's
      ansible.builtin.fail:
        msg: >-
          {{ __source_build_site.work_dir }} already holds {{ __source_build_names | join(', ') }}, which the
          collection did not create. Set torchyard_work_dir to a directory of its own.
      when: __source_build_names | length > 0 and __source_build_marker not in __source_build_names

    - name: workspace | Look for the account that compiles instead of root
      ansible.builtin.getent:
        database: passwd
        key: "{{ __source_build_account }}"
        fail_key: false
      when: __source_build_site.build_user != __source_build_site.user

    - name: workspace | Create that account
      ansible.builtin.user:
        name: "{{ __source_build_account }}"
        comment: Compiles PyTorch for torchyard.gpu
        system: true
        home: "{{ __source_build_site.work_dir }}/jobs"
        create_home: false
        shell: /sbin/nologin
      when: __source_build_site.build_user != __source_build_site.user and not ansible_facts.getent_passwd[__source_build_account]

    - name: workspace | Mark the directories as the collection's
      ansible.builtin.copy:
        content: "{{ {'format': 1, 'directories': __source_build_directories} | to_json }}\n"
        dest: "{{ __source_build_site.work_dir }}/{{ __source_build_marker }}"
        mode: "0644"

    # One command, since a loop costs a connection for each.
    - name: workspace | Create the build user's directories
      ansible.builtin.command:
        argv: "{{ ['install', '-d', '-m', '755', '-o', __source_build_site.build_user, '--'] + __source_build_missing_directories }}"
        chdir: "{{ __source_build_site.work_dir }}"
      vars:
        __source_build_missing_directories: "{{ __source_build_directories | difference(__source_build_names) | sort }}"
      when: __source_build_missing_directories | length > 0
      changed_when: true

    - name: workspace | Create the directory of the developer's environment
      ansible.builtin.file:
        path: "{{ __source_build_site.prefix }}/develop"
        state: directory
        owner: "{{ __source_build_site.user }}"
        mode: u+rwx
      when: __source_build_develops

    - name: workspace | Hand over what an earlier build user left
      ansible.builtin.file:
        path: "{{ item }}"
        owner: "{{ __source_build_site.build_user }}"
        recurse: true
        follow: false
      loop: >-
        {{ __source_build_listing.files | selectattr('isdir') | rejectattr('pw_name', 'eq', __source_build_site.build_user)
           | map(attribute='path') }}

    - name: workspace | Note that the place is ready
      ansible.builtin.set_fact:
        __source_build_place: "{{ __source_build_site.work_dir }}"
