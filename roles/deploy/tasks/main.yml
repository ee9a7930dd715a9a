---
- name: Describe the planned release
  ansible.builtin.include_tasks: describe.yml
  when: not __deploy_stock.present | default(false)

- name: Name a missing build
  ansible.builtin.fail:
    msg: The wheelhouse has no wheels for key {{ torchyard_plan.key }}. Run the playbook with its build stage.
  when: not __deploy_stock.present and not ansible_check_mode

- name: Say that a release would be installed
  ansible.builtin.debug:
    msg: A release of torch {{ torchyard_plan.torch }} would be installed under {{ __deploy_prefix }}, verified, and made current.
  changed_when: true
  when: ansible_check_mode

- name: Deploy the release
  become: "{{ __deploy_become }}"
  when: not ansible_check_mode
  block:
    - name: Install the libraries that the wheels link to
      torchyard.gpu.os_packages:
        name: "{{ __deploy_stock.system_packages }}"
      environment: "{{ torchyard_plan.site.download_env }}"
      when: torchyard_plan.site.system_packages

    - name: Look for the release
      ansible.builtin.stat:
        path: "{{ __deploy_path }}/release.json"
      register: __deploy_complete

    - name: Install the release
      ansible.builtin.include_tasks: install.yml
      when: not __deploy_complete.stat.exists

    - name: Verify the release
      ansible.builtin.import_tasks: verify.yml

    - name: Switch to the release
      ansible.builtin.import_tasks: switch.yml
