---
- name: Come out of the container, if an earlier stage went in
  ansible.builtin.import_tasks: leave.yml

- name: Provide the system
  become: "{{ torchyard_plan.site.become }}"
  vars:
    __inside_site: "{{ torchyard_plan.site }}"
    __inside_compiles: "{{ torchyard_plan.builds or torchyard_plan.collects }}"
  block:
    - name: Install Podman
      torchyard.gpu.os_packages:
        name: "{{ __inside_engine_packages[__torchyard_host.package_manager] }}"
        purpose: engine
      environment: "{{ __inside_site.download_env }}"
      when: not __torchyard_host.podman

    # On the host, so that its number is no other account's there.
    - name: Create the account that compiles instead of root
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
        tasks_from: account
        rolespec_validate: false
      when: __inside_compiles and __inside_site.build_user != __inside_site.user

    - name: Let the owner use an AMD GPU
      ansible.builtin.include_tasks: access.yml
      when: torchyard_plan.backend == 'rocm' and __inside_site.user != 'root'

    - name: Unpack {{ torchyard_plan.inside }}
      torchyard.gpu.inside_system:
        prefix: "{{ __inside_site.prefix }}"
        work_dir: "{{ __inside_site.work_dir }}"
        system: "{{ torchyard_plan.inside }}"
        image: "{{ inside_images[torchyard_plan.inside] | default(__inside_repositories[__inside_name[0]] ~ ':' ~ __inside_name[1]) }}"
        pull: "{{ 'missing' if inside_pull | torchyard.gpu.switch else 'never' }}"
        owner: "{{ __inside_site.user }}"
        accounts: "{{ [__inside_site.build_user] if __inside_compiles and not ansible_check_mode else [] }}"
        login_home: "{{ __torchyard_host.login.home }}"
        copies: "{{ [__inside_site.ca_bundle] | select }}"
        interpreter: "{{ torchyard_plan.interpreter }}"
        scripts: "{{ dict(__inside_scripts | zip(query('ansible.builtin.file', *__inside_scripts, rstrip=false))) }}"
      environment: "{{ __inside_site.download_env }}"
      vars:
        __inside_name: "{{ torchyard_plan.inside | split('-') }}"
      register: __inside_system

- name: End a dry run that has no container to look into
  ansible.builtin.set_fact:
    __torchyard_outcome:
      status: planned
      reason: A real run sets up {{ torchyard_plan.inside }} in a container first, so a dry run can show only the plan.
  when: ansible_check_mode and __inside_system is changed

- name: Go into the container
  ansible.builtin.include_tasks: enter.yml
  when: not (ansible_check_mode and __inside_system is changed)
