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

- name: Check the names in deploy_env
  ansible.builtin.fail:
    msg: "{{ item }} cannot be the name of a variable. Use letters, digits and underscores in deploy_env."
  loop: "{{ deploy_env | reject('match', '[A-Za-z_][A-Za-z0-9_]*\\Z') }}"

- name: Deploy the release
  become: "{{ __deploy_become }}"
  when: not ansible_check_mode
  block:
    - name: Install the libraries that the wheels link to
      torchyard.gpu.os_packages:
        name: "{{ __deploy_stock.system_packages }}"
      environment: "{{ torchyard_plan.site.download_env }}"
      when: torchyard_plan.site.system_packages and __deploy_stock.system_packages | length > 0

    - name: Look for the release
      ansible.builtin.stat:
        path: "{{ __deploy_path }}/release.json"
        get_checksum: false
        get_attributes: false
        get_mime: false
      register: __deploy_complete

    # To the local disk: root may be unable to write to the prefix.
    - name: Send the wheels
      torchyard.gpu.send_files:
        files: "{{ __deploy_stock.files }}"
        dest: "{{ __deploy_work_dir }}/torchyard-incoming/{{ 1000000000000 | random }}"
      when: not __deploy_develops and not __deploy_complete.stat.exists
      register: __deploy_sent

    - name: Install the release
      torchyard.gpu.release_install:
        prefix: "{{ __deploy_prefix }}"
        work_dir: "{{ __deploy_work_dir }}"
        owner: "{{ __deploy_release.owner }}"
        release: "{{ __deploy_release }}"
        directory: "{{ omit if __deploy_develops else __deploy_sent.dest }}"
        files: "{{ __deploy_stock.files | items2dict(key_name='name', value_name='sha256') }}"
        texts: "{{ __deploy_texts }}"
      when: __deploy_develops or not __deploy_complete.stat.exists

    - name: Verify the release
      ansible.builtin.import_tasks: verify.yml

    - name: Switch to the release
      ansible.builtin.import_tasks: switch.yml
      when: not __deploy_develops
